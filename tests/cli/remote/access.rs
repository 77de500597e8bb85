//! Contexts, credentials, TLS, proxies and redirects.

use super::server::{Request, Response, Server};
use super::standin::{Kind, handler};
use crate::registry::Backend;
use crate::sandbox::{Run, Sandbox, record};
use base64::prelude::{BASE64_STANDARD, Engine};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};
use serde_json::json;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

const SECRET: &str = "s3cr/et+#value";

fn basic(user: &str) -> String {
    format!("Basic {}", BASE64_STANDARD.encode(format!("{user}:{SECRET}")))
}

/// Makes the server require a header. Its refusal echoes what was sent, as careless servers do.
fn require_header(server: &Server, name: &'static str, wanted: String) {
    server.filter(move |request, pass| match request.header(name) {
        Some(given) if given == wanted => pass(),
        given => Response::json(401, json!({"message": format!("bad credentials {given:?}")})),
    });
}

#[track_caller]
fn run(files: &Sandbox, line: &str, environment: &[(&str, &str)]) -> Run {
    let run = Run::of(files.command(&format!("{line} -v")).envs(environment.iter().copied()));
    let said = format!("{}{}", run.stdout, run.stderr);
    assert!(!said.contains("s3cr") && !said.contains(&basic("me")[10..]), "{said}");
    run
}

fn write_private(files: &Sandbox, name: &str, content: &str, mode: u32) {
    files.write(name, content);
    #[cfg(unix)]
    std::fs::set_permissions(files.path(name), std::os::unix::fs::PermissionsExt::from_mode(mode)).unwrap();
}

#[test]
fn credentials_come_from_the_environment_or_the_url_and_are_never_shown() {
    let (files, server) = (Sandbox::new(), Server::new(handler(Kind::Confluent)));
    let list = format!("list --registry {}", server.url);
    let in_url = list.replace("://", &format!("://me:{SECRET}@"));
    let by_key = [("SCHEMA_REGISTRY_API_KEY", "me"), ("SCHEMA_REGISTRY_API_SECRET", SECRET)];
    require_header(&server, "authorization", basic("me"));
    assert!(run(&files, &list, &[]).exits(3).stderr.contains("no credentials were sent"));
    run(&files, &list, &by_key).exits(0);
    run(&files, &list, &[("SCHEMACTL_USERNAME", "me"), ("SCHEMACTL_PASSWORD", &format!("{SECRET}\n"))]).exits(0);
    run(&files, &in_url, &[("SCHEMACTL_TOKEN", "another")]).exits(0);
    run(&files, &list, &[by_key[0], by_key[1], ("SCHEMA_REGISTRY_URL", "http://127.0.0.1:1")]).exits(3);
    run(&files, &in_url.replace("list --registry", "check --against"), &[]).cannot_run("--registry");
    run(&files, &format!("{list}/@127.0.0.1:1"), &[]).cannot_run("%40");
    run(&files, &list, &by_key[..1]).cannot_run("needs both");

    require_header(&server, "authorization", format!("Bearer {SECRET}"));
    run(&files, &list, &[("SCHEMACTL_TOKEN", SECRET)]).exits(0);
    assert!(run(&files, &in_url, &[]).exits(3).stderr.contains("did not accept the credentials"));
    for mistyped in [
        in_url.replace("http://", ""),
        in_url.replace("http", "ftp"),
        format!("{in_url}:x"),
        format!("{list}?key={SECRET}"),
    ] {
        run(&files, &mistyped, &[]).exits(2);
    }
}

#[test]
fn a_context_names_a_registry_and_remembers_its_kind() {
    let (files, server) = (Sandbox::new(), Server::new(handler(Kind::Apicurio2)));
    require_header(&server, "authorization", basic("me"));
    files.write("r.avsc", record("R", ""));
    let add = format!("context add dev {} --group sales", server.url.replace("://", &format!("://me:{SECRET}@")));
    run(&files, &add, &[]).exits(0);
    run(&files, &add, &[]).refuses("--force");
    run(&files, "push --registry deb", &[]).cannot_run("did you mean dev?");
    run(&files, "push --registry dev", &[]).exits(0);
    assert_eq!(server.count("POST", "/groups/sales/"), 1);
    run(&files, "context use dev", &[]).exits(0);
    assert_eq!(
        run(&files, "context list -o json", &[]).columns("name registry kind auth current"),
        [format!("dev {} apicurio-v2 basic true", server.url)]
    );
    run(&files, "list", &[]).prints("avro");
    assert_eq!(server.count("GET", "/system/info"), 0);

    assert_eq!(run(&files, "list", &[("SCHEMA_REGISTRY_URL", "other.db")]).stdout, "");
    run(&files, "list", &[("SCHEMA_REGISTRY_URL", "other.db"), ("SCHEMACTL_REGISTRY", "dev")]).prints("avro");
    if cfg!(unix) {
        let saved = std::fs::read_to_string(files.path("contexts.toml")).unwrap();
        write_private(&files, "contexts.toml", &saved, 0o644);
        run(&files, "list", &[]).cannot_run("chmod 600");
        write_private(&files, "contexts.toml", &saved.replace("value\"", "value"), 0o600);
        run(&files, "list", &[]).cannot_run("not a valid setting");
        write_private(&files, "contexts.toml", &saved, 0o600);
    }
    run(&files, "context remove dev", &[]).exits(0);
    assert_eq!(run(&files, "list", &[]).exits(0).stdout, "");
    run(&files, "context use dev", &[]).exits(1);
}

#[test]
fn a_context_takes_secrets_from_variables_and_owner_only_files_and_adds_headers() {
    let (files, server) = (Sandbox::new(), Server::new(handler(Kind::Confluent)));
    require_header(&server, "authorization", format!("Bearer {SECRET}"));
    write_private(&files, "token", &format!("{SECRET}\r\n"), 0o600);
    run(
        &files,
        &format!(
            "context add a {} --token-file token --header target-sr-cluster:lsrc --header-env X-Key=KEY",
            server.url
        ),
        &[],
    )
    .exits(0);
    run(&files, "list --registry a", &[]).cannot_run("$KEY");
    run(&files, "list --registry a", &[("KEY", SECRET)]).exits(0);
    let sent = server.take_log().0.pop().unwrap();
    assert_eq!([sent.header("target-sr-cluster"), sent.header("x-key")], [Some("lsrc"), Some(SECRET)]);
    if cfg!(unix) {
        write_private(&files, "token", SECRET, 0o640);
        run(&files, "list --registry a", &[("KEY", SECRET)]).cannot_run("chmod 600");
    }
}

#[test]
fn an_oauth_token_is_fetched_once_and_again_when_it_is_refused() {
    let (files, server, issued) = (Sandbox::new(), Server::new(handler(Kind::Confluent)), AtomicUsize::new(0));
    let issuer = Server::new(move |request| {
        match request.header("authorization") == Some(&basic("me"))
            && request.body == "grant_type=client_credentials&scope=read"
        {
            true => Response::ok(json!({"access_token": format!("s3cr{}", issued.fetch_add(1, SeqCst))})),
            false => Response::json(401, json!({"error": "invalid_client"})),
        }
    });
    require_header(&server, "authorization", "Bearer s3cr1".into());
    run(
        &files,
        &format!(
            "context add a {} --oauth-url {}/token --oauth-scope read --client-id me --client-secret-env S",
            server.url, issuer.url
        ),
        &[],
    )
    .exits(0);
    run(&files, "list --registry a", &[("S", SECRET)]).exits(0);
    assert_eq!(issuer.count("POST", "/token"), 2);
    assert!(run(&files, "list --registry a", &[("S", "wrong")]).exits(3).stderr.contains("check the OAuth client id"));
}

#[test]
fn credentials_follow_a_redirect_to_the_same_origin_or_a_trusted_host_only() {
    let (backend, owner) = (Backend::remote(Kind::Pulsar), Server::new(handler(Kind::Pulsar)));
    require_header(&owner, "authorization", format!("Bearer {SECRET}"));
    let url = owner.url.clone();
    backend.server().filter(move |request, _| match request.target.strip_prefix("/moved") {
        Some(rest) if request.header("authorization").is_some() => {
            Response::empty(307).with("Location", &format!("{url}{rest}"))
        }
        Some(_) => Response::empty(400),
        None => Response::empty(308).with("Location", &format!("/moved{}", request.target)),
    });
    backend.files.write("r.avsc", record("R", ""));
    let (push, token, header) = (
        format!("push --registry pulsar+{}", backend.location),
        ("SCHEMACTL_TOKEN", SECRET),
        ("SCHEMACTL_HEADERS", "X-Key: s3cr"),
    );
    assert!(run(&backend.files, &push, &[token, header]).exits(3).stderr.contains("only to a trusted host"));
    assert!(owner.take_log().0.iter().all(|request| !format!("{request:?}").contains("s3cr")));
    run(&backend.files, &push, &[token, ("SCHEMACTL_TRUST", owner.url.trim_start_matches("http://"))])
        .exits(0)
        .prints("created");
}

#[test]
fn a_sync_gives_the_environments_credentials_to_one_server() {
    let (files, source, target) =
        (Sandbox::new(), Server::new(handler(Kind::Confluent)), Server::new(handler(Kind::Confluent)));
    let has_token =
        |server: &Server| server.take_log().0.iter().any(|request| request.header("authorization").is_some());
    let line = format!("sync --from {} --to {}", source.url, target.url);
    run(&files, &line, &[("SCHEMACTL_TOKEN", SECRET)]).exits(0);
    assert_eq!([has_token(&source), has_token(&target)], [false, true]);
    run(&files, &line, &[("SCHEMACTL_TOKEN", SECRET), ("SCHEMA_REGISTRY_URL", &source.url)]).exits(0);
    assert_eq!([has_token(&source), has_token(&target)], [true, false]);
}

#[test]
fn a_proxy_comes_from_the_environment_or_the_context() {
    let (files, hidden, inner) = (Sandbox::new(), Server::new(|_| Response::empty(400)), handler(Kind::RocketMq));
    let url = hidden.url.clone();
    let proxy =
        Server::new(move |request| inner(&Request { target: request.target.replace(&url, ""), ..request.clone() }));
    files.write("r.avsc", record("R", ""));
    run(&files, &format!("push --registry {}", hidden.url), &[("HTTP_PROXY", &proxy.url)]).exits(0);
    run(&files, &format!("context add a {} --proxy {}", hidden.url, proxy.url), &[]).exits(0);
    run(&files, "get R --registry a", &[]).exits(0).prints("record");
    assert_eq!(hidden.take_log().1, 0);
}

#[test]
fn tls_takes_a_private_authority_and_a_client_certificate() {
    let mut parameters = CertificateParams::default();
    parameters.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    parameters.distinguished_name.push(rcgen::DnType::CommonName, "test authority");
    let authority = CertifiedIssuer::self_signed(parameters, KeyPair::generate().unwrap()).unwrap();
    let issue = |name: &str| {
        let key = KeyPair::generate().unwrap();
        (CertificateParams::new([name.to_owned()]).unwrap().signed_by(&key, &authority).unwrap(), key)
    };
    let ((own, own_key), (client, client_key), mut roots) =
        (issue("127.0.0.1"), issue("client"), rustls::RootCertStore::empty());
    roots.add(authority.der().clone()).unwrap();
    #[expect(deprecated, reason = "it is the provider that the program uses")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = rustls::ServerConfig::builder_with_provider(Arc::clone(&provider))
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_client_cert_verifier(
            rustls::server::WebPkiClientVerifier::builder_with_provider(Arc::new(roots), provider).build().unwrap(),
        )
        .with_single_cert(vec![own.der().clone()], own_key.serialize_der().try_into().unwrap());
    let config = Arc::new(config.unwrap());
    let files = Sandbox::new();
    files.write("ca.pem", authority.pem()).write("client.pem", client.pem()).write("r.avsc", record("R", ""));
    write_private(&files, "client.key", &client_key.serialize_pem(), 0o600);
    for kind in [Kind::Confluent, Kind::RocketMq] {
        let server = Server::with_tls(handler(kind), Some(Arc::clone(&config)));
        let list = format!("list --registry {}", server.url);
        assert!(run(&files, &list, &[]).stderr.contains("SCHEMACTL_CA"));
        run(&files, &list, &[("SCHEMACTL_CA", "ca.pem")]).exits(3);
        run(&files, &list, &[("SCHEMACTL_CA", "r.avsc")]).cannot_run("no certificate");
        run(
            &files,
            &format!("context add a {} --force --ca ca.pem --cert client.pem --key client.key", server.url),
            &[],
        )
        .exits(0);
        run(&files, "push --registry a", &[]).exits(0).prints("created");
    }
}
