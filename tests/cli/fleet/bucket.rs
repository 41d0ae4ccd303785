//! A stand-in for an S3 bucket that can refuse writes. `make test-s3` runs the tests on a real one.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    body::Bytes,
    extract::{Query, State},
    http::{HeaderMap, Method, StatusCode, Uri},
    response::{IntoResponse, Response},
};
use tokio::{net::TcpListener, task::JoinHandle};

use super::rig::RUNTIME;
use crate::desk::Desk;

const STAMP: [(&str, &str); 2] =
    [("etag", "\"1\""), ("last-modified", "Thu, 01 Jan 2026 00:00:00 GMT")];

pub struct Bucket {
    pub port: u16,
    contents: Arc<Mutex<Contents>>,
    serving: JoinHandle<std::io::Result<()>>,
}

#[derive(Default)]
struct Contents {
    objects: BTreeMap<String, Bytes>,
    /// The status for writes, and for how many more of them.
    refusal: Option<(StatusCode, usize)>,
}

impl Bucket {
    /// Makes it a desk's store, over plain HTTP.
    pub fn for_desk(desk: &mut Desk) -> Bucket {
        let listener = RUNTIME.block_on(TcpListener::bind("127.0.0.1:0")).expect("a free port");
        let (port, contents) = (listener.local_addr().expect("an address").port(), Arc::default());
        let routes = Router::new().fallback(answer).with_state(Arc::clone(&contents));
        desk.export("PLYTALE_FLEET__STORE", "s3://bucket");
        desk.export("AWS_ENDPOINT", &format!("http://127.0.0.1:{port}"));
        // With keys given, the client looks for none elsewhere.
        desk.export("AWS_ACCESS_KEY_ID", "test");
        desk.export("AWS_SECRET_ACCESS_KEY", "test");
        Bucket {
            port,
            contents,
            serving: RUNTIME.spawn(axum::serve(listener, routes).into_future()),
        }
    }

    pub fn refuse_writes(&self, status: StatusCode, count: usize) {
        self.contents.lock().expect("no panic").refusal = Some((status, count));
    }

    pub fn set_full(&self, is_full: bool) {
        self.refuse_writes(StatusCode::INSUFFICIENT_STORAGE, if is_full { usize::MAX } else { 0 });
    }
}

impl Drop for Bucket {
    fn drop(&mut self) {
        self.serving.abort();
    }
}

async fn answer(
    State(contents): State<Arc<Mutex<Contents>>>,
    Query(query): Query<HashMap<String, String>>,
    (method, uri, headers): (Method, Uri, HeaderMap),
    body: Bytes,
) -> Response {
    let mut contents = contents.lock().expect("no panic");
    let Contents { objects, refusal } = &mut *contents;
    let key = uri.path().trim_start_matches("/bucket").trim_start_matches('/');
    match (method, objects.get(key), refusal) {
        (Method::PUT, _, Some((status, left @ 1..))) => {
            *left -= 1;
            status.into_response()
        }
        (Method::PUT, Some(_), _) if headers.contains_key("if-none-match") => {
            StatusCode::PRECONDITION_FAILED.into_response()
        }
        (Method::PUT, ..) => {
            objects.insert(key.to_owned(), body);
            STAMP.into_response()
        }
        (Method::GET, ..) if key.is_empty() => {
            listing(objects, query.get("prefix").map_or("", String::as_str)).into_response()
        }
        (Method::GET | Method::HEAD, Some(object), _) => (STAMP, object.clone()).into_response(),
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}

fn listing(objects: &BTreeMap<String, Bytes>, prefix: &str) -> String {
    let entry = |(key, object): (&String, &Bytes)| {
        Some(match key.strip_prefix(prefix)?.split_once('/') {
            Some((folder, _)) => {
                format!("<CommonPrefixes><Prefix>{prefix}{folder}/</Prefix></CommonPrefixes>")
            }
            None => format!(
                "<Contents><Key>{key}</Key><Size>{}</Size><LastModified>2026-01-01T00:00:00Z</LastModified></Contents>",
                object.len()
            ),
        })
    };
    let entries: BTreeSet<String> = objects.iter().filter_map(entry).collect();
    format!("<ListBucketResult>{}</ListBucketResult>", String::from_iter(entries))
}
