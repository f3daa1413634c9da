package search

import (
	"slices"
	"strings"

	"github.com/kreltui/kreltui/internal/search/words"
)

// aliases are the short names that Kubernetes people use. Each finds its long
// form, and the long form finds it.
var aliases = [][2]string{
	{"apf", "priority and fairness"},
	{"ca", "certificate authority"},
	{"ca", "cluster autoscaler"},
	{"cbor", "concise binary object representation"},
	{"ccm", "cloud controller manager"},
	{"cel", "common expression language"},
	{"cj", "cron job"},
	{"cm", "config map"},
	{"cni", "container network interface"},
	{"cr", "custom resource"},
	{"crb", "cluster role binding"},
	{"crd", "custom resource definition"},
	{"cri", "container runtime interface"},
	{"csi", "container storage interface"},
	{"csr", "certificate signing request"},
	{"ctb", "cluster trust bundle"},
	{"deploy", "deployment"},
	{"dra", "dynamic resource allocation"},
	{"ds", "daemon set"},
	{"ep", "endpoint"},
	{"eps", "endpoint slice"},
	{"etp", "external traffic policy"},
	{"fg", "feature gate"},
	{"ga", "general availability"},
	{"ga", "generally available"},
	{"gc", "garbage collection"},
	{"gc", "garbage collector"},
	{"gmsa", "group managed service account"},
	{"golang", "go"},
	{"hpa", "horizontal pod autoscaler"},
	{"hpa", "horizontal pod autoscaling"},
	{"ilb", "internal load balancer"},
	{"ing", "ingress"},
	{"ippr", "in place pod resize"},
	{"ippvs", "in place pod vertical scaling"},
	{"itp", "internal traffic policy"},
	{"k8s", "kubernetes"},
	{"kas", "kube apiserver"},
	{"kcm", "controller manager"},
	{"kms", "key management service"},
	{"lb", "load balancer"},
	{"mwc", "mutating webhook configuration"},
	{"netpol", "network policy"},
	{"nlb", "network load balancer"},
	{"npd", "node problem detector"},
	{"ns", "namespace"},
	{"oidc", "open id connect"},
	{"oom", "out of memory"},
	{"pc", "priority class"},
	{"pdb", "pod disruption budget"},
	{"pleg", "pod lifecycle event generator"},
	{"psa", "pod security admission"},
	{"psi", "pressure stall information"},
	{"psp", "pod security policy"},
	{"pss", "pod security standard"},
	{"pv", "persistent volume"},
	{"pvc", "persistent volume claim"},
	{"qos", "quality of service"},
	{"rbac", "role based access control"},
	{"rc", "replication controller"},
	{"rs", "replica set"},
	{"rv", "resource version"},
	{"rwo", "read write once"},
	{"rwop", "read write once pod"},
	{"rwx", "read write many"},
	{"sa", "service account"},
	{"sc", "storage class"},
	{"ssa", "server side apply"},
	{"sts", "stateful set"},
	{"svc", "service"},
	{"svm", "storage version migration"},
	{"tpr", "third party resource"},
	{"userns", "user namespace"},
	{"vac", "volume attributes class"},
	{"vap", "validating admission policy"},
	{"vpa", "vertical pod autoscaler"},
	{"vpa", "vertical pod autoscaling"},
	{"vwc", "validating webhook configuration"},
}

// oneWayAliases are short names that mostly mean something else in a note, so
// their long form does not find them.
var oneWayAliases = []string{"ca", "cm", "cr", "deploy", "ds", "ep", "ing", "ns", "pc", "rc", "rs", "sc"}

func isOneWay(short string) bool { return slices.Contains(oneWayAliases, short) }

// longNames returns what a short name, or its plural, stands for.
func longNames(term string) []string {
	var names []string
	for _, alias := range aliases {
		if short := alias[0]; term == short || strings.TrimSuffix(term, "s") == short && slices.Contains(words.Inflections(short), term) {
			names = append(names, alias[1])
		}
	}
	return names
}

// shortNames returns the aliases of a long form that is written as one term.
func shortNames(joined string) []string {
	var names []string
	for _, alias := range aliases {
		short, long := alias[0], alias[1]
		first, _, _ := strings.Cut(long, " ")
		if strings.HasPrefix(joined, first) && len(joined) >= len(long)/2 && !isOneWay(short) &&
			slices.Contains(words.Inflections(strings.ReplaceAll(long, " ", "")), joined) {
			names = append(names, short)
		}
	}
	return names
}

// isStopWord reports whether a word is too common to demand: people add and
// drop these when they recall a sentence.
func isStopWord(term string) bool {
	switch term {
	case "a", "an", "the", "of", "to", "in", "on", "for", "and", "or", "is", "are", "was", "were", "be", "with",
		"that", "this", "when", "by", "from", "it", "its", "as", "at", "not", "has", "have", "s", "t":
		return true
	}
	return false
}
