package protect

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

const separator = string(filepath.Separator)

// maxLinks ends a loop of symbolic links.
const maxLinks = 40

// Resolve returns the absolute path at which opening path would find or create a file.
// It follows symbolic links, even those whose target does not exist yet.
func Resolve(path string) string {
	workDir, err := os.Getwd()
	if err != nil {
		return path
	}
	links := 0
	return resolve(joinUncleaned(workDir, path), &links)
}

func resolve(path string, links *int) string {
	existing, err := filepath.EvalSymlinks(path)
	if err == nil {
		return existing
	}
	dir, name := filepath.Split(strings.TrimRight(filepath.FromSlash(path), separator))
	if dir == "" || name == "" {
		return path
	}
	dir = resolve(dir, links)
	path = filepath.Join(dir, name)

	target, err := os.Readlink(path)
	if err != nil || *links == maxLinks {
		return path
	}
	*links++
	return resolve(joinUncleaned(dir, target), links)
}

// joinUncleaned leaves ".." in place, since "link/.." is the parent of the link's target.
func joinUncleaned(dir, path string) string {
	switch {
	case filepath.IsAbs(path):
		return path
	case runtime.GOOS == "windows":
		// Windows cleans a path before it follows links, and has paths that are relative to a drive.
		absolute, err := filepath.Abs(path)
		if err == nil && !filepath.IsLocal(path) {
			return absolute
		}
	}
	return dir + separator + path
}

// place is where a named file is at this moment.
type place struct {
	namedFile
	key  string      // the resolved path, in one letter case where file systems ignore it
	info fs.FileInfo // nil if nothing is there
}

func locate(file namedFile) place {
	found := place{namedFile: file, key: Resolve(file.path)}
	info, err := os.Stat(found.key)
	if err == nil {
		found.info = info
	}
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		found.key = strings.ToLower(found.key)
	}
	return found
}

// same reports whether two places are one file, by its name or by a hard link.
func (p place) same(other place) bool {
	if p.info != nil && other.info != nil {
		return os.SameFile(p.info, other.info)
	}
	return p.key == other.key
}

// encloses reports whether other needs a folder at this place.
func (p place) encloses(other place) bool {
	return strings.HasPrefix(other.key, p.key+separator)
}
