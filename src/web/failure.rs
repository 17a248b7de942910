//! A request that got no answer, as an HTTP status and a JSON message.

use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::caps;
use crate::present::Record;
use crate::puzzle::Error;

#[derive(Debug)]
pub struct Failure {
    pub code: StatusCode,
    message: String,
    /// Further fields of the answer.
    pub details: Record,
}

impl Failure {
    pub fn new(code: StatusCode, message: impl Into<String>) -> Failure {
        Failure { code, message: message.into(), details: Record::default() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let code = match error {
            Error::Input { .. } => StatusCode::BAD_REQUEST,
            Error::Refused(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Error::Stopped => return caps::out_of_time().into(),
            Error::Fault(_) | Error::Io { .. } => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Failure::new(code, error.to_string())
    }
}

impl From<JsonRejection> for Failure {
    fn from(rejection: JsonRejection) -> Failure {
        match rejection.status() {
            code @ StatusCode::PAYLOAD_TOO_LARGE => {
                let (input, drawing) = (caps::BODY_BYTES >> 10, caps::DRAWING_BYTES >> 20);
                let what = format!("KiB of input, and {drawing} MiB of drawings");
                Failure::new(code, caps::past(input, &what).to_string())
            }
            StatusCode::UNPROCESSABLE_ENTITY => {
                let text = rejection.body_text();
                let cause = text.split_once(": ").map_or(&*text, |(_, cause)| cause);
                Failure::new(
                    StatusCode::BAD_REQUEST,
                    format!("the request is not understood: {cause}"),
                )
            }
            code => Failure::new(code, rejection.body_text()),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let mut record = Record::default().with("status", "error").with("message", self.message);
        record.append(&self.details);
        (self.code, Json(record)).into_response()
    }
}
