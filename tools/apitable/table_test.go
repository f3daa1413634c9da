package main

import (
	"strings"
	"testing"
	"testing/fstest"
)

func widgetPackage(module fstest.MapFS, version, methods string) {
	module["toys/"+version+"/register.go"] = &fstest.MapFile{Data: []byte("package p\nconst GroupName = \"toys.k8s.io\"")}
	module["toys/"+version+"/types.go"] = &fstest.MapFile{Data: []byte(`package p
type Widget struct { metav1.TypeMeta }
type WidgetList struct { metav1.TypeMeta }
type WidgetSpec struct { Size int }`)}
	module["toys/"+version+"/zz_generated.prerelease-lifecycle.go"] = &fstest.MapFile{Data: []byte("package p\n" + methods)}
}

func TestAlphaTypeIsRemovedWhenItIsDropped(t *testing.T) {
	before, after := fstest.MapFS{}, fstest.MapFS{}
	widgetPackage(before, "v1alpha1", `
func (in *Widget) APILifecycleIntroduced() (major, minor int) { return 1, 30 }
func (in *Widget) APILifecycleDeprecated() (major, minor int) { return 1, 33 }
func (in *Widget) APILifecycleRemoved() (major, minor int) { return 1, 36 }
func (in *Widget) APILifecycleReplacement() schema.GroupVersionKind {
	return schema.GroupVersionKind{Group: "toys.k8s.io", Version: "v1", Kind: "Widget"}
}`)
	widgetPackage(after, "v1", "")

	apis := table{}
	for i, module := range []fstest.MapFS{before, after, after} {
		types, err := readTypes(module)
		if err != nil {
			t.Fatal(err)
		}
		apis.advance(minor(30+i), types)
	}
	if err := apis.correct("# comment\ntoys.k8s.io/v1beta1\tWidget\t-\t1.31\t1.34\t-\t#1\n"); err != nil {
		t.Fatal(err)
	}

	const want = "replacement\n" +
		"toys.k8s.io/v1\tWidget\t1.31\t-\t-\t-\n" +
		"toys.k8s.io/v1beta1\tWidget\t-\t1.31\t1.34\t-\n" +
		"toys.k8s.io/v1alpha1\tWidget\t1.30\t-\t1.31\ttoys.k8s.io/v1\n"
	if got := apis.format("v0.32.0"); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s\nwant it to end with\n%s", got, want)
	}
}

func TestCorrections(t *testing.T) {
	if err := (table{}).correct(corrections); err != nil {
		t.Error(err)
	}
	for _, bad := range []string{"v1\tPod", "apps\tPod\t-\t-\t-\t-\t#1", "v1\tPod\t-\tsoon\t-\t-\t#1"} {
		if (table{}).correct(bad) == nil {
			t.Errorf("accepted %q", bad)
		}
	}
}
