// The other end of the tests' connections, on loopback: peer client|server FOLDER PORT VERSION GROUP...
//
// FOLDER has the server's certificate and key in DER. A server prints its port. The client sends
// "hello", the server answers "HELLO", and each prints the group that it agreed by.
package main

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	role, folder, address := os.Args[1], os.Args[2], "127.0.0.1:"+os.Args[3]
	time.AfterFunc(time.Minute, func() { log.Fatal("no peer came") })
	certificate := must(os.ReadFile(filepath.Join(folder, "certificate")))
	key := must(x509.ParsePKCS8PrivateKey(must(os.ReadFile(filepath.Join(folder, "key")))))
	config := &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}},
		MaxVersion:   uint16(must(strconv.Atoi(os.Args[4]))),
		RootCAs:      x509.NewCertPool(),
		ServerName:   "localhost",
	}
	config.RootCAs.AddCert(must(x509.ParseCertificate(certificate)))
	for _, group := range os.Args[5:] {
		config.CurvePreferences = append(config.CurvePreferences, tls.CurveID(must(strconv.Atoi(group))))
	}

	var connection *tls.Conn
	text := make([]byte, 5)
	if role == "server" {
		listener := must(net.Listen("tcp", address))
		fmt.Println(listener.Addr().(*net.TCPAddr).Port)
		connection = tls.Server(must(listener.Accept()), config)
		must(io.ReadFull(connection, text))
		must(connection.Write(bytes.ToUpper(text)))
	} else {
		connection = must(tls.Dial("tcp", address, config))
		must(connection.Write([]byte("hello")))
		if must(io.ReadFull(connection, text)); string(text) != "HELLO" {
			log.Fatalf("the answer was %q", text)
		}
	}
	fmt.Println(uint16(connection.ConnectionState().CurveID))
}
