//! A small HTTP server on loopback, to stand in for a site or a collector.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
};

#[derive(Clone, Debug)]
pub struct Request {
    pub path: String,
    /// In lower case.
    pub headers: String,
    pub body: Vec<u8>,
}

pub struct Web {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Web {
    /// `answer` gets a request and how many came before it, and gives the bytes of the reply.
    pub fn serve(answer: impl Fn(&Request, usize) -> Vec<u8> + Send + 'static) -> Web {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        let url = format!("http://{}", listener.local_addr().expect("an address"));
        let web = Web { url, requests: Arc::default() };
        let requests = web.requests.clone();
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let Some(request) = read(BufReader::new(&stream)) else { continue };
                let mut requests = requests.lock().expect("no panic");
                let reply = answer(&request, requests.len());
                requests.push(request);
                drop(requests);
                let _ = stream.write_all(&reply);
            }
        });
        web
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().expect("no panic").clone()
    }
}

fn read(mut stream: impl BufRead) -> Option<Request> {
    let head: Vec<String> =
        (&mut stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let (path, headers) =
        (head.first()?.split(' ').nth(1)?.to_owned(), head[1..].join("\n").to_lowercase());
    let length =
        headers.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = Vec::new();
    stream.take(length.unwrap_or(0)).read_to_end(&mut body).ok()?;
    Some(Request { path, headers, body })
}

/// `status` may go on with further lines of headers.
pub fn reply(status: &str, body: &str) -> Vec<u8> {
    format!(
        "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
    .into()
}
