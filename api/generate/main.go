// Command generate writes the OpenAPI file to the path that it is given.
package main

import (
	"log"
	"os"

	"kaifan/internal/httpapi/openapi"
)

func main() {
	document, err := openapi.Generate()
	if err == nil {
		err = os.WriteFile(os.Args[1], document, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
