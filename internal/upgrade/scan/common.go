package scan

import (
	"strings"
	"sync"
)

// The names below are in nearly everybody's files, so that finding one says
// nothing about a change that mentions it.

const commonKinds = `
	Binding ClusterRole ClusterRoleBinding ConfigMap ControllerRevision CronJob CustomResourceDefinition
	DaemonSet Deployment Endpoints EndpointSlice Event HorizontalPodAutoscaler Ingress Job Lease List
	Namespace NetworkPolicy Node PersistentVolume PersistentVolumeClaim Pod PodDisruptionBudget PodTemplate
	ReplicaSet Role RoleBinding Secret Service ServiceAccount StatefulSet Status StorageClass
	ClusterConfiguration Config InitConfiguration JoinConfiguration KubeletConfiguration
	KubeProxyConfiguration KubeSchedulerConfiguration Kustomization Policy`

// commonFlags are flags that any program may have, and --feature-gates, for
// which the gate decides.
const commonFlags = `
	--feature-gates --address --all --bind-address --cleanup --cluster --concurrency --config --container
	--context --cpu --debug --dry-run --env --features --file --filename --follow --for --force --format
	--from --group --help --host --image --interactive --interval --keep --kubeconfig --label --labels
	--leader-elect --limit --log-file --log-format --log-level --memory --mode --name --namespace --network
	--output --parallel --password --path --platform --port --profile --quiet --raw --recursive --replicas
	--restart --retries --rm --selector --server --set --short --source --tail --target --timeout --timestamps
	--token --type --url --user --username --validate --verbose --version --wait --watch --yes`

const commonLabels = `
	batch.kubernetes.io/controller-uid batch.kubernetes.io/job-name deployment.kubernetes.io/revision
	kubectl.kubernetes.io/default-container kubectl.kubernetes.io/last-applied-configuration
	kubectl.kubernetes.io/restartedAt kubernetes.io/arch kubernetes.io/hostname kubernetes.io/metadata.name
	kubernetes.io/os kubernetes.io/service-name kubernetes.io/tls node.kubernetes.io/instance-type
	node.kubernetes.io/not-ready node.kubernetes.io/unreachable topology.kubernetes.io/region
	topology.kubernetes.io/zone`

// commonFields are the keys of an ordinary workload, with those that the API
// server fills in, and the keys that only hold other settings.
const commonFields = `
	apiVersion kind metadata spec status items data stringData type name namespace generateName labels
	annotations uid resourceVersion generation creationTimestamp deletionTimestamp selfLink finalizers
	managedFields ownerReferences key value values operator effect path mode enabled labelSelector topologyKey

	replicas selector matchLabels matchExpressions template strategy updateStrategy rollingUpdate maxSurge
	maxUnavailable minAvailable partition revisionHistoryLimit progressDeadlineSeconds minReadySeconds
	serviceName podManagementPolicy volumeClaimTemplates persistentVolumeClaimRetentionPolicy whenDeleted
	whenScaled schedule jobTemplate suspend concurrencyPolicy successfulJobsHistoryLimit
	failedJobsHistoryLimit backoffLimit completions completionMode parallelism manualSelector
	podReplacementPolicy scaleTargetRef minReplicas maxReplicas

	containers initContainers image imagePullPolicy imagePullSecrets command args workingDir env envFrom
	valueFrom fieldRef fieldPath secretKeyRef configMapKeyRef secretRef configMapRef ports containerPort
	protocol resources requests limits cpu memory storage livenessProbe readinessProbe startupProbe httpGet
	tcpSocket exec scheme port initialDelaySeconds periodSeconds timeoutSeconds successThreshold
	failureThreshold terminationMessagePath terminationMessagePolicy terminationGracePeriodSeconds
	restartPolicy dnsPolicy schedulerName serviceAccount serviceAccountName automountServiceAccountToken
	enableServiceLinks nodeName nodeSelector affinity tolerations tolerationSeconds priority
	priorityClassName preemptionPolicy securityContext runAsUser runAsGroup runAsNonRoot
	allowPrivilegeEscalation readOnlyRootFilesystem capabilities drop

	volumes volumeMounts mountPath readOnly configMap secret secretName emptyDir defaultMode projected
	sources serviceAccountToken expirationSeconds downwardAPI persistentVolumeClaim claimName accessModes
	storageClassName volumeMode volumeName

	clusterIP clusterIPs targetPort nodePort ipFamilies ipFamilyPolicy sessionAffinity loadBalancer
	internalTrafficPolicy externalTrafficPolicy allocateLoadBalancerNodePorts ingressClassName rules host
	http paths pathType backend service tls apiGroup apiGroups verbs roleRef subjects

	featureGates extraArgs kubeletExtraArgs apiServer controllerManager scheduler nodeRegistration
	kubernetesVersion clusterName`

var commonNames = sync.OnceValue(func() map[string]bool { return wordSet(commonKinds + commonFlags + commonLabels) })

var commonKeys = sync.OnceValue(func() map[string]bool { return wordSet(strings.ToLower(commonFields)) })

func isCommon(name string) bool { return commonNames()[name] }

func isCommonField(key string) bool { return commonKeys()[strings.ToLower(key)] }

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
