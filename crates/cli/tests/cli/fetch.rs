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
            let head = format!("HTTP/1.1 {status} X\r\nContent-Length: {}\r\n\r\n", body.len());
            stream.write_all(&[head.into_bytes(), body].concat()).ok();
        }
    });
    address
}

fn content(request: &str) -> &'static str {
    match request {
        _ if request.contains("links") => "protein1 protein2 fusion combined_score\n7227.A 7227.B 500 900\n",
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
    assert_eq!(sandbox.ok(&fetch).stderr.matches("already here").count(), 5);
    sandbox.fails(&fetch.replacen("fly", "worm", 1), 2, &["\"worm\"", "--gaf"]);
}
