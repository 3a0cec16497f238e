//! The HTTP server.

mod guard;
mod library;
mod memory;
mod openapi;
mod refusal;
mod routes;
mod turns;

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{http::StatusCode, middleware};
use segue_app::{ApiSettings, Error, ErrorCode, Result, Segue, Serving, memories::SpaceKey};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

pub(crate) use self::routes::LARGEST_BODY;
use self::{guard::Guard, refusal::Refusal, routes::Routes};

/// Listening, and not yet answering.
pub struct Server {
    segue: Segue,
    listener: TcpListener,
    address: SocketAddr,
    hosts: Vec<String>,
}

impl Server {
    pub async fn bind(segue: &Segue, settings: ApiSettings) -> Result<Self> {
        let ApiSettings { address, port, hosts, .. } = settings;
        let wanted = SocketAddr::new(address.parse::<IpAddr>().map_err(Error::invalid)?, port);
        let refuse = |cause| {
            Error::new(
                ErrorCode::Inaccessible,
                format!("cannot listen on {wanted}: {cause}; choose another port or address"),
            )
        };
        let listener = TcpListener::bind(wanted).await.map_err(refuse)?;
        segue.api_token()?;
        Ok(Self {
            segue: segue.clone(),
            address: listener.local_addr().map_err(refuse)?,
            listener,
            hosts,
        })
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// Dropping it closes the open connections too. The memory tools of `/mcp` work on `space`.
    pub async fn run(self, space: Option<SpaceKey>) -> Result<()> {
        let Self { segue, listener, address, hosts } = self;
        let guard = Arc::new(Guard::new(segue.clone(), address.ip(), hosts));
        let routes = [turns::routes, library::routes, memory::routes]
            .iter()
            .fold(Routes::new(), |routes, add| add(routes));
        let router = routes
            .with_document()
            .route_service("/mcp", crate::mcp::http_service(segue.clone(), space)?)
            .fallback(async || {
                Refusal::new(
                    StatusCode::NOT_FOUND,
                    "there is no such route; /openapi.json lists them",
                )
            })
            .method_not_allowed_fallback(async || {
                Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method")
            })
            .layer(middleware::from_fn_with_state(guard, guard::admit))
            .with_state(segue);
        let stop = CancellationToken::new();
        let _stops_when_dropped = stop.clone().drop_guard();
        let serving = axum::serve(listener, router).with_graceful_shutdown(stop.cancelled_owned());
        serving.await.map_err(|cause| Error::new(ErrorCode::Internal, cause))
    }
}

/// Serves whenever `api.enabled` says to, for as long as it is polled.
pub async fn follow_switch(segue: Segue) {
    let mut settings = segue.watch_settings();
    loop {
        let api = settings.borrow_and_update().api.clone();
        let serve = async {
            let run = async {
                let server = Server::bind(&segue, api.clone()).await?;
                segue.report_serving(Serving { url: Some(server.url()), problem: None });
                server.run(None).await
            };
            let problem =
                if api.enabled { run.await.err().map(|error| error.message) } else { None };
            segue.report_serving(Serving { url: None, problem });
            std::future::pending().await
        };
        tokio::select! {
            () = serve => {}
            _ = settings.wait_for(|now| now.api != api) => {}
        }
    }
}
