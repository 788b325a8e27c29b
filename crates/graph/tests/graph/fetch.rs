//! Downloads from a server on the loopback address. Nothing here touches the real sources.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use mnet_graph::{DatasetBuilder, Error, FetchPlan, FetchRequest, Inputs, Purpose};
use mnet_store::{Downloader, hash_file};

use crate::support::{Files, gaf, gzip, labels, read_config};

const GAF: &str = "YEAST-mod.gaf.gz";

#[derive(Clone, Copy)]
enum Fault {
    Status(u16),
    Redirect,
    SilentAtOnce,
    SilentHalfWay,
    CutOff,
    CutOffWithoutLength,
    Page(&'static str),
}

/// Serves a tiny yeast. Requests for the GAF meet `faults`, one each, until they run out.
struct Server {
    address: String,
    requests: Arc<Mutex<HashMap<String, usize>>>,
    files: Files,
}

fn content(path: &str) -> Vec<u8> {
    let text = match path {
        _ if path.contains("links") => {
            "protein1 protein2 fusion combined_score\n4932.YAL001C 4932.YAL002W 500 900\n".into()
        }
        _ if path.contains("sequences") => ">4932.YAL001C\nMVLTIYPDE\n".into(),
        _ if path.contains("info") => "#string_protein_id\tpreferred_name\n4932.YAL001C\tTFC3\n".into(),
        _ if path.contains("aliases") => {
            "#string_protein_id\talias\tsource\n4932.YAL002W\tS2\tUniProt_DR_SGD\n".into()
        }
        _ if path.ends_with("obo") => {
            return b"format-version: 1.2\ndata-version: releases/2030-01-01\n[Term]\nid: GO:1\n".into();
        }
        _ => format!("!gaf-version: 2.2\n{}{}", gaf("S1", "TFC3", "", "GO:1"), gaf("S2", "VPS8", "", "GO:1"))
            .replace("9606", "559292"),
    };
    gzip(text.as_bytes())
}

fn answer(mut stream: TcpStream, path: &str, fault: Option<Fault>) -> std::io::Result<()> {
    let body = content(path);
    let head = |length: usize| {
        format!("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n").into_bytes()
    };
    let half = &body[..body.len() / 2];
    stream.write_all(&match fault {
        None => [head(body.len()), body].concat(),
        Some(Fault::Status(status)) => {
            format!("HTTP/1.1 {status} No\r\nConnection: close\r\nContent-Length: 0\r\n\r\n").into()
        }
        Some(Fault::Redirect) => format!(
            "HTTP/1.1 302 Found\r\nConnection: close\r\nLocation: /moved/{GAF}\r\nContent-Length: 0\r\n\r\n"
        )
        .into(),
        Some(Fault::SilentAtOnce) => Vec::new(),
        Some(Fault::SilentHalfWay | Fault::CutOff) => [&head(body.len()), half].concat(),
        Some(Fault::CutOffWithoutLength) => [b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n", half].concat(),
        Some(Fault::Page(page)) => [head(page.len()), page.into()].concat(),
    })?;
    if let Some(Fault::SilentAtOnce | Fault::SilentHalfWay) = fault {
        stream.read_to_end(&mut Vec::new())?;
    }
    Ok(())
}

impl Server {
    fn new(faults: &[Fault]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let server = Self { address, requests: Arc::default(), files: Files::new() };
        let (requests, faults) = (server.requests.clone(), faults.to_vec());
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let head: Vec<String> = BufReader::new(&stream)
                    .lines()
                    .map_while(Result::ok)
                    .take_while(|line| !line.is_empty())
                    .collect();
                let name = head[0].split(' ').nth(1).unwrap().rsplit('/').next().unwrap().to_owned();
                let mut requests = requests.lock().unwrap();
                let count = requests.entry(name.clone()).or_default();
                let fault = faults.get(*count).copied().filter(|_| name == GAF);
                *count += 1;
                std::thread::spawn(move || answer(stream, &name, fault));
            }
        });
        server
    }

    fn folder(&self) -> PathBuf {
        self.files.folder.path().join("out")
    }

    fn fetch_with(&self, request: FetchRequest) -> Result<PathBuf, Error> {
        let plan = FetchPlan::new(&FetchRequest { mirror: Some(self.address.clone()), ..request })?;
        let downloader =
            Downloader { timeout: Duration::from_secs(1), attempts: 3, first_pause: Duration::ZERO };
        plan.run(&self.folder(), &Default::default(), &downloader, &mut |_, _| {})
    }

    fn fetch(&self) -> Result<PathBuf, Error> {
        self.fetch_with(FetchRequest { species: "yeast".into(), ..FetchRequest::default() })
    }

    fn requests(&self, name: &str) -> usize {
        self.requests.lock().unwrap().get(name).copied().unwrap_or(0)
    }

    fn records(&self) -> toml::Table {
        std::fs::read_to_string(self.folder().join("downloads.toml")).unwrap().parse().unwrap()
    }
}

fn assert_runs(config: &Path) {
    let inputs = Inputs { min_members: Some(1), ..read_config(config) };
    assert!(inputs.sequences.is_some());
    assert_eq!(
        labels(&DatasetBuilder::new(inputs).build_without_search(Purpose::Evaluate).unwrap().0),
        ["4932.YAL001C GO:1", "4932.YAL002W GO:1"]
    );
}

#[test]
fn a_fetch_follows_redirects_records_its_files_and_writes_a_config_that_runs() {
    let server = Server::new(&[Fault::Redirect]);
    assert_runs(&server.fetch().unwrap());
    let records = server.records();
    assert_eq!(records.len(), 6);
    assert_eq!(records[GAF]["sha256"].as_str().unwrap(), hash_file(&server.folder().join(GAF)).unwrap());
    assert!(records[GAF]["served-from"].as_str().unwrap().contains("/moved/"));
    assert_eq!(records["go-basic.obo"]["version"].as_str(), Some("releases/2030-01-01"));
    assert_eq!(records["4932.protein.info.v12.0.txt.gz"]["version"].as_str(), Some("12.0"));
}

#[test]
fn passing_faults_are_tried_again() {
    for faults in [[Fault::Status(503), Fault::CutOff], [Fault::SilentAtOnce, Fault::SilentHalfWay]] {
        let server = Server::new(&faults);
        assert_runs(&server.fetch().unwrap());
        assert_eq!(server.requests(GAF), 3);
    }
}

#[test]
fn a_failed_download_says_why_and_leaves_no_file() {
    let cases = [
        (Fault::Status(404), "answered 404", 1),
        (Fault::Status(500), "answered 500", 3),
        (Fault::CutOff, "cut off", 3),
        (Fault::CutOffWithoutLength, "cut off", 1),
        (Fault::Page("<!DOCTYPE html>\n<html>Moved</html>"), "a web page", 1),
        (Fault::Page("Try later"), "no known format", 1),
        (Fault::Page(""), "empty", 1),
    ];
    for (fault, reason, requests) in cases {
        let server = Server::new(&[fault; 3]);
        let message = server.fetch().unwrap_err().to_string();
        assert!(message.contains(reason) && message.contains(&server.address), "{message}");
        assert_eq!(
            (server.requests(GAF), server.folder().read_dir().unwrap().count()),
            (requests, 0),
            "{message}"
        );
    }
}

#[test]
fn whole_files_are_skipped_damaged_ones_replaced_and_an_edited_config_kept() {
    let server = Server::new(&[]);
    server.files.write("out/go-basic.obo", content("obo"));
    let config = server.fetch().unwrap();
    assert_eq!(
        (server.fetch().unwrap(), server.requests(GAF), server.requests("go-basic.obo")),
        (config.clone(), 1, 0)
    );

    server.files.write(&format!("out/{GAF}"), &content(GAF)[..20]);
    std::fs::write(&config, "# mine").unwrap();
    assert_runs(&server.fetch().unwrap());
    assert_eq!((server.requests(GAF), std::fs::read_to_string(config).unwrap()), (2, "# mine".into()));
}

#[test]
fn another_taxon_needs_its_gaf_and_addresses_can_be_replaced() {
    let server = Server::new(&[]);
    let request = FetchRequest { species: "1234".into(), ..FetchRequest::default() };
    assert!(server.fetch_with(request.clone()).unwrap_err().to_string().contains("`gaf`"));
    let sources = Some(server.files.write("sources.toml", "string-version = \"13.0\"\n"));
    for annotations in [
        format!("{}/own.gaf.gz?download", server.address),
        server.files.write("own.gaf.gz", content(GAF)).display().to_string(),
    ] {
        assert_runs(
            &server
                .fetch_with(FetchRequest {
                    annotations: Some(annotations),
                    sources: sources.clone(),
                    ..request.clone()
                })
                .unwrap(),
        );
    }
    assert_eq!(server.requests("1234.protein.links.detailed.v13.0.txt.gz"), 1);
}

#[test]
fn the_four_configs_name_the_files_that_fetch_saves() {
    let configs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../configs");
    for species in ["yeast", "human", "mouse", "fly"] {
        let mut fetched =
            FetchPlan::new(&FetchRequest { species: species.into(), ..FetchRequest::default() })
                .unwrap()
                .inputs;
        fetched.clear_sequences();
        fetched.relative_to(&configs.join("../data").join(species));
        assert_eq!(read_config(&configs.join(format!("{species}.toml"))), fetched);
    }
}
