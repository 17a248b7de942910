//! Keeps other web sites away from the server, and foreign content off the page.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::failure::Failure;

const RESPONSE_HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        // A picture becomes a PNG by way of a blob.
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
         img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_from_the_page(request.headers(), port) {
        next.run(request).await
    } else {
        let message = format!("this server answers only its own page, http://127.0.0.1:{port}/");
        Failure::new(StatusCode::FORBIDDEN, message).into_response()
    };
    for (name, value) in RESPONSE_HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Host exposes a foreign name that resolves to this computer; Origin, a foreign page's script.
fn is_from_the_page(headers: &HeaderMap, port: u16) -> bool {
    let mut hosts = headers.get_all(header::HOST).iter().map(HeaderValue::to_str);
    let (Some(Ok(host)), None) = (hosts.next(), hosts.next()) else { return false };
    // Browsers leave out the default port.
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    let own_origin = format!("http://{host}");
    matches!(name, "127.0.0.1" | "localhost")
        && named_port == port.to_string()
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == own_origin)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(hosts: &[&'static str], origins: &[&'static str], port: u16) -> bool {
        let mut headers = HeaderMap::new();
        for (name, values) in [(header::HOST, hosts), (header::ORIGIN, origins)] {
            for value in values {
                headers.append(&name, HeaderValue::from_static(value));
            }
        }
        is_from_the_page(&headers, port)
    }

    #[test]
    fn the_page_and_local_scripts_pass() {
        assert!(passes(&["127.0.0.1:8642"], &[], 8642));
        assert!(passes(&["127.0.0.1:8642"], &["http://127.0.0.1:8642"], 8642));
        assert!(passes(&["localhost:8642"], &["http://localhost:8642"], 8642));
        assert!(passes(&["127.0.0.1"], &["http://127.0.0.1"], 80));
    }

    #[test]
    fn other_hosts_are_refused() {
        for host in ["other.test:8642", "127.0.0.1.other.test:8642", "127.0.0.1:1", "127.0.0.1", ""]
        {
            assert!(!passes(&[host], &[], 8642), "{host}");
        }
        assert!(!passes(&[], &[], 8642));
        assert!(!passes(&["127.0.0.1:8642", "other.test"], &[], 8642));
    }

    #[test]
    fn other_origins_are_refused() {
        for origin in ["http://other.test", "null", "http://127.0.0.1:1", "https://127.0.0.1:8642"]
        {
            assert!(!passes(&["127.0.0.1:8642"], &[origin], 8642), "{origin}");
        }
    }
}
