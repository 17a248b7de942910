//! The interactive page: a server on 127.0.0.1 that lets a browser ask the library.

mod answers;
mod assets;
mod board;
mod caps;
mod failure;
mod forms;
mod guard;
mod request;
mod routes;
mod steps;
mod tools;
mod workers;

use std::io::Write;
use std::net::Ipv4Addr;
use std::time::Duration;

use anyhow::Context;
use tokio::net::TcpListener;

use crate::puzzle::Interrupt;

/// An [`Interrupt`] wakes nobody, so it is looked at this often.
const POLL: Duration = Duration::from_millis(50);

/// Serves the page until `interrupt` is raised. Port 0 takes any free one.
pub(crate) fn serve(port: u16, open: bool, interrupt: &Interrupt) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)));
    let listener = listener.with_context(|| {
        format!("cannot listen on port {port} (name another with --port; 0 takes any free one)")
    })?;
    let port = listener.local_addr()?.port();
    announce(format!("http://127.0.0.1:{port}/"), open);
    runtime.spawn(axum::serve(listener, routes::router(port)).into_future());
    runtime.block_on(async {
        while !interrupt.is_raised() {
            tokio::time::sleep(POLL).await;
        }
    });
    // This drops every open request, which interrupts its job.
    runtime.shutdown_background();
    Ok(())
}

fn announce(address: String, open: bool) {
    // A closed standard output is no reason to stop serving.
    let _ = writeln!(std::io::stdout(), "The page is at {address} (Ctrl-C ends it)");
    if open {
        // A text browser keeps this call until it quits.
        std::thread::spawn(move || {
            if open::that(&address).is_err() {
                eprintln!("note: no browser could be started; open the address yourself");
            }
        });
    }
}
