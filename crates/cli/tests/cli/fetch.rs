//! The flags of `mnet fetch`, against a server on the loopback address. mnet-graph tests the rest.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use crate::support::Sandbox;

/// Starts a server that answers each request, by its number and head, with a status and a body. Gives its address.
pub fn serve(answer: impl Fn(usize, &str) -> (u16, Vec<u8>) + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for (number, mut stream) in listener.incoming().flatten().enumerate() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let (status, body) =
                answer(number, &lines.take_while(|line| !line.is_empty()).collect::<String>());
            let head =
                format!("HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
            stream.write_all(&[head.into_bytes(), body].concat()).ok();
        }
    });
    address
}

fn content(request: &str) -> &'static str {
    match request {
        _ if request.contains("links") => "protein1 protein2 fusion combined_score\n7227.A 7227.B 500 900\n",
        _ if request.contains("sequences") => ">7227.A\nMKVW\n",
        _ if request.contains("protein.") => "#string_protein_id\tpreferred_name\n7227.A\twg\n",
        _ if request.contains(".obo") => "[Term]\nid: GO:1\n",
        _ => "FB\tFBgn1\twg\t\tGO:1\tPMID:1\tIDA\t\tP\t\t\tprotein\ttaxon:7227\t20200101\tFB\n",
    }
}

#[test]
fn fetch_retries_then_prints_a_config_that_loads() {
    let server = serve(|number, request| (if number < 2 { 503 } else { 200 }, content(request).into()));
    let fetch = format!("fetch fly --out fly --mirror {server}");
    let sandbox = Sandbox::new();
    sandbox.fails(&format!("{fetch} --attempts 1"), 1, &["DROME-mod.gaf.gz", "503"]);
    let outcome = sandbox.ok(&fetch);
    assert!(outcome.stderr.contains("trying again") && outcome.stderr.contains("downloading go-basic.obo"));
    assert!(
        sandbox
            .ok(&format!("inspect {} --min-members 1", outcome.stdout))
            .stdout
            .starts_with("2 proteins, 1 of them")
    );
    assert_eq!(sandbox.ok(&fetch).stderr.matches("already here").count(), 6);
    sandbox.write("fly/go-basic.obo", "[Term]\nid: MY:1\n");
    sandbox.fails(&fetch, 2, &["go-basic.obo", "--force"]);
    assert!(sandbox.read("fly/go-basic.obo").contains("MY:1"));
    sandbox.ok(&format!("{fetch} --force"));
    assert!(sandbox.read("fly/go-basic.obo").contains("GO:1"));
    sandbox.fails(&fetch.replacen("fly", "worm", 1), 2, &["\"worm\"", "--gaf"]);
}

#[test]
fn a_mirror_without_sequences_still_gives_a_config() {
    let server =
        serve(|_, request| (if request.contains("sequences") { 404 } else { 200 }, content(request).into()));
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .ok(&format!("fetch fly --out fly --mirror {server}"))
            .stderr
            .contains("cannot serve as a reference")
    );
    assert!(!sandbox.read("fly/mnet.toml").contains("sequences"));
}

#[test]
fn fetch_takes_strings_version_and_never_passes_over_a_proxy_or_certificates() {
    let server = serve(|_, request| {
        let is_other_version = request.contains("protein.") && !request.contains("v11.5");
        (if is_other_version { 404 } else { 200 }, content(request).into())
    });
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("fetch fly --out fly --mirror {server} --string-version 11.5"));
    let refusal = |mirror: &str, name: &str, value: &str| {
        let folder = tempfile::tempdir().unwrap();
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_mnet"));
        command.env_clear().env(name, value).current_dir(&folder);
        let output = command
            .args(["fetch", "fly", "--out", "fly", "--attempts", "1", "--mirror", mirror])
            .output()
            .unwrap();
        assert!(!output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(refusal(&server, "HTTPS_PROXY", "ftp://127.0.0.1").contains("HTTPS_PROXY is set"));
    assert!(
        refusal(&server.replace("http", "https"), "SSL_CERT_FILE", "absent.pem")
            .contains("SSL_CERT_FILE is set")
    );
    let proxy = serve(|_, _| (403, Vec::new()));
    assert!(refusal(&server, "HTTP_PROXY", &proxy).contains("403"));
}
