//! TLS and passwords.

use std::process::Command;

use super::{
    rig::{ON_ONE_MACHINE, Rig},
    servers::free_port,
};
use crate::desk::{Desk, Ran};

const CERTIFICATES: &str = "
    key='-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1'
    openssl req -x509 $key -keyout ca.key -out ca.pem -subj /CN=authority
    openssl req -x509 $key -keyout server.key -out server.pem -subj /CN=localhost -CA ca.pem -CAkey ca.key \
        -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";

#[test]
fn tls_urls_work_and_no_password_is_ever_shown() {
    let (desk, redis_port, broker_port) = (Desk::new(), free_port(), free_port());
    Ran::from(
        Command::new("bash")
            .args(["-ec", CERTIFICATES])
            .current_dir(desk.path(""))
            .output()
            .unwrap(),
    )
    .exits(0);
    let [ca, cert, key] =
        ["ca.pem", "server.pem", "server.key"].map(|name| desk.path(name).display().to_string());
    let rig = Rig::with_own_broker(
        desk,
        &format!(
            "tls-port {redis_port}\ntls-cert-file {cert}\ntls-key-file {key}\ntls-auth-clients no\nrequirepass sesame1"
        ),
        &format!(
            "listeners.ssl.1 = 127.0.0.1:{broker_port}\nssl_options.cacertfile = {ca}\nssl_options.certfile = {cert}\n\
             ssl_options.keyfile = {key}\nssl_options.verify = verify_none\ndefault_user = teller\ndefault_pass = sesame2"
        ),
    );
    let redis = format!("rediss://:sesame1@127.0.0.1:{redis_port}");
    let broker = format!("amqps://teller:sesame2@127.0.0.1:{broker_port}");
    let good = [
        ("PLYTALE_FLEET__REDIS", &*redis),
        ("PLYTALE_FLEET__BROKER", &*broker),
        ("SSL_CERT_FILE", &*ca),
        ("PLYTALE_LOG", "trace"),
    ];
    let mut roles = Vec::from(
        ["worker", "aggregator", "tell games.pgn --fleet --out out"]
            .map(|role| rig.start_with(role, &good)),
    );
    roles[2].exits(0);
    assert_eq!(rig.desk.stories("out"), ON_ONE_MACHINE.stories);

    for (name, value, status, said) in [
        (
            "PLYTALE_FLEET__REDIS",
            redis.replace("sesame1", "sesame3"),
            1,
            "cannot use Redis at rediss://127.0.0.1",
        ),
        (
            "PLYTALE_FLEET__BROKER",
            broker.replace("sesame2", "sesame3"),
            1,
            "cannot use RabbitMQ at amqps://127.0.0.1",
        ),
        (
            "PLYTALE_FLEET__BROKER",
            "amqp://teller:sesame/4@127.0.0.1:x".to_owned(),
            2,
            "bad setting `fleet.broker`",
        ),
        ("PLYTALE_FLEET__WINDOW", redis.clone(), 2, "PLYTALE_FLEET__WINDOW"),
        ("SSL_CERT_FILE", cert.clone(), 1, "certificate"),
    ] {
        let mut role = rig.start_with("submit games.pgn", &[&good[..], &[(name, &value)]].concat());
        role.exits(status);
        assert!(role.log().contains(said), "{said}");
        roles.push(role);
    }
    rig.desk.write("plytale.toml", format!("[fleet]\nredis = {redis}"));
    let broken = rig.desk.run("status").exits(2).warns("line 2").stderr;
    for text in roles.iter().map(|role| role.log()).chain([broken, rig.desk.read("out/run.json")]) {
        assert!(!text.contains("sesame"), "{text}");
    }
}
