package library

import (
	"fmt"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/data/fetch"
	"github.com/kreltui/kreltui/internal/data/store"
)

// Follow records the version that the user runs of a project and, if from is
// not empty, where its notes are. The project's name must be a valid one.
func Follow(home store.Home, project string, version data.Version, from string) error {
	sources, err := home.Sources().Load()
	if err != nil {
		return err
	}
	if _, known := data.ProjectNamed(project); !known && from == "" && sources[project] == "" {
		return UnknownProject(project)
	}
	if _, err := home.Stack().Load(); err != nil {
		return err
	}
	// A project's first source is kept even if it is down today. A working one
	// is only replaced by a sync that succeeds.
	if _, cached := home.Snapshot(project); from != "" && from != Upstream && !cached {
		if from, err = fetch.Normalize(from); err != nil {
			return err
		}
		if err := rememberSource(home, project, from); err != nil {
			return err
		}
	}
	return home.Stack().Update(func(stack *map[string]data.Version) error {
		if *stack == nil {
			*stack = map[string]data.Version{}
		}
		(*stack)[project] = version
		return nil
	})
}

// Unfollow takes a project out of the stack and, unless it is Kubernetes, out of
// the cache.
func Unfollow(home store.Home, project string) error {
	_, cached := home.Snapshot(project)
	err := home.Stack().Update(func(stack *map[string]data.Version) error {
		if _, followed := (*stack)[project]; !followed && (!cached || project == data.Kubernetes) || !data.ValidProjectName(project) {
			return fmt.Errorf("%q is not in your stack; see `kreltui stack list`", project)
		}
		delete(*stack, project)
		return nil
	})
	if err != nil || project == data.Kubernetes {
		return err
	}
	unlock, err := home.LockCache()
	if err != nil {
		return err
	}
	defer unlock()
	return home.RemoveSnapshots(project)
}

// rememberSource records a project's --from. Empty forgets it.
func rememberSource(home store.Home, project, from string) error {
	return home.Sources().Update(func(sources *map[string]string) error {
		if *sources == nil {
			*sources = map[string]string{}
		}
		if (*sources)[project] = from; from == "" {
			delete(*sources, project)
		}
		return nil
	})
}
