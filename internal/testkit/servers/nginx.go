package servers

import (
	"os"
	"path/filepath"
)

// nginxMain stands in for the system's nginx.conf. One process, so that a kill leaves no worker behind.
const nginxMain = `daemon off;
master_process off;
pid nginx.pid;
error_log stderr warn;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    include site.conf;
}
`

// StartNginx runs site, the text of a file for Nginx's http block, and waits until it listens on addr
// (see FreeAddr). Relative paths in it lead into a private folder.
func StartNginx(site, addr string) (*Process, error) {
	program, err := findNginx()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "kaifan-nginx-")
	if err != nil {
		return nil, err
	}
	for name, text := range map[string]string{"nginx.conf": nginxMain, "site.conf": site} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return nil, err
		}
	}
	args := []string{"-p", dir, "-c", "nginx.conf", "-e", "stderr"}
	return Launch(Command{Path: program, Args: args, Dir: dir, Ready: Listening(addr)})
}
