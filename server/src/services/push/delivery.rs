//! A call's way to the player's browsers (RFC 8030). It waits in one queue to be looked up, and then in its push
//! service's own, so that a dead service holds up no other. Whatever finds its queue full is dropped.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use hyper::http::response::Parts;
use hyper::{Request, header};
use mangala_protocol::PushMessage;
use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout};

use super::Push;
use super::crypto::BrowserKeys;
use crate::base::metrics::METRICS;
use crate::model::push::{Call, Endpoint, Subscription};
use crate::model::time::{SECOND, duration};
use crate::services::Node;
use crate::store;

const QUEUE_LENGTH: usize = 1000;
const LOOKUPS_AT_ONCE: usize = 2;
const POSTS_AT_ONCE: usize = 16;
const TIME_FOR_POST: Duration = Duration::from_secs(10);
const TRIES: usize = 3;
/// Where the service names no time of its own.
const RETRY_AFTER: Duration = Duration::from_secs(30);
/// A message that would have to wait for longer is dropped.
const LONGEST_WAIT: Duration = Duration::from_secs(600);
/// Apple refuses a message with no contact, and a site need not know its own address.
const NO_CONTACT: &str = "mailto:mangala@example.org";

struct Queue {
    places: Arc<Semaphore>,
    turns: Semaphore,
}

impl Queue {
    fn new(at_once: usize) -> Queue {
        Queue { places: Arc::new(Semaphore::new(QUEUE_LENGTH)), turns: Semaphore::new(at_once) }
    }

    /// Runs `work` in the background, and counts its outcome if it has one.
    fn spawn(&self, work: impl Future<Output = store::Result<Option<&'static str>>> + Send + 'static) {
        let Ok(place) = self.places.clone().try_acquire_owned() else { return METRICS.pushed("queue_full") };
        tokio::spawn(async move {
            work.await.unwrap_or(Some("store_down")).inspect(|outcome| METRICS.pushed(outcome));
            drop(place);
        });
    }
}

pub struct Queues {
    lookups: Queue,
    services: Mutex<HashMap<String, Arc<Queue>>>,
    /// The endpoints that must be left alone, and until when.
    paused: Mutex<HashMap<String, Instant>>,
}

impl Queues {
    pub fn new() -> Queues {
        Queues { lookups: Queue::new(LOOKUPS_AT_ONCE), services: Mutex::default(), paused: Mutex::default() }
    }

    fn of_service(&self, service: &str) -> Arc<Queue> {
        self.services.lock().entry(service.to_owned()).or_insert_with(|| Arc::new(Queue::new(POSTS_AT_ONCE))).clone()
    }

    fn pause(&self, endpoint: &str, span: Duration) {
        let (mut paused, now) = (self.paused.lock(), Instant::now());
        paused.retain(|_, until| *until > now);
        paused.insert(endpoint.to_owned(), now + span);
    }

    fn pause_left(&self, endpoint: &str) -> Duration {
        self.paused.lock().get(endpoint).map_or(Duration::ZERO, |until| *until - Instant::now())
    }
}

impl Push {
    /// Never waits.
    pub fn call(self: &Arc<Self>, call: Call) {
        if self.is_on() {
            self.queues.lookups.spawn(self.clone().look_up(Arc::new(call)));
        }
    }

    async fn look_up(self: Arc<Self>, call: Arc<Call>) -> store::Result<Option<&'static str>> {
        let Node { config, limits, store, .. } = &*self.node;
        let _turn = self.queues.lookups.turns.acquire().await;
        let subscriptions = store.subscriptions(call.player).await?;
        if subscriptions.is_empty() {
            return Ok(None);
        }
        if self.is_looking(&call).await? {
            return Ok(Some("looking"));
        }
        if call.is_repeatable() && !limits.spend_on_call(call.player, &call.topic) {
            return Ok(Some("limited"));
        }
        for subscription in subscriptions {
            // The flag that allowed its host may be gone.
            let Some(endpoint) = Endpoint::check(&subscription.endpoint, &config.push_host) else { continue };
            let queue = self.queues.of_service(endpoint.service);
            queue.spawn(self.clone().deliver(call.clone(), subscription, queue.clone()));
        }
        Ok(None)
    }

    async fn deliver(
        self: Arc<Self>,
        call: Arc<Call>,
        to: Subscription,
        queue: Arc<Queue>,
    ) -> store::Result<Option<&'static str>> {
        let store = &self.node.store;
        for _ in 0..TRIES {
            let wait = self.queues.pause_left(&to.endpoint);
            if wait > LONGEST_WAIT.min(duration(call.expires_at - store.time().now)) {
                break;
            }
            sleep(wait).await;
            let _turn = queue.turns.acquire().await;
            // While it waited, the player may have come back, or the device have changed hands.
            if self.is_looking(&call).await? {
                return Ok(Some("looking"));
            }
            if !store.subscriptions(call.player).await?.iter().any(|known| known.endpoint == to.endpoint) {
                return Ok(None);
            }
            let answer = self.post(&call, &to).await?;
            match answer.as_ref().map(|answer| answer.status.as_u16()) {
                Some(200..300) => return Ok(Some("sent")),
                Some(404 | 410) => return store.unsubscribe(call.player, &to.endpoint).await.map(|()| Some("gone")),
                Some(413) => return Ok(Some("too_large")),
                Some(429 | 500..) => METRICS.pushed("busy"),
                Some(_) => return Ok(Some("refused")),
                None => METRICS.pushed("unreachable"),
            }
            self.queues.pause(&to.endpoint, answer.as_ref().and_then(retry_after).unwrap_or(RETRY_AFTER));
        }
        Ok(Some("given_up"))
    }

    async fn is_looking(&self, call: &Call) -> store::Result<bool> {
        self.node.cluster.is_looking(&self.node.peers, call.player, &call.room).await
    }

    /// The service's answer, if it gave one in time.
    async fn post(&self, call: &Call, to: &Subscription) -> store::Result<Option<Parts>> {
        let (key, Node { config, store, .. }) = (self.key().await?, &*self.node);
        let contact = config.public_url.as_deref().filter(|url| url.starts_with("https:")).unwrap_or(NO_CONTACT);
        let message = serde_json::to_vec(&PushMessage {
            cause: call.cause,
            room: call.room.to_string(),
            name: call.name.clone(),
            language: to.language.clone(),
            tag: call.topic.clone(),
        })?;
        let post = async {
            let (endpoint, keys) = (Endpoint::check(&to.endpoint, &config.push_host)?, BrowserKeys::of(to)?);
            let request = Request::post(endpoint.path)
                .header(header::HOST, endpoint.authority)
                .header(header::AUTHORIZATION, key.authorization(&format!("https://{}", endpoint.authority), contact)?)
                .header(header::CONTENT_ENCODING, "aes128gcm")
                .header(header::CONTENT_TYPE, "application/octet-stream")
                .header("TTL", (call.expires_at - store.time().now).max(0) / SECOND)
                .header("Topic", keys.hide_topic(&call.topic))
                .header("Urgency", call.urgency())
                .body(Body::from(keys.encrypt(message)?));
            let answer = self.https.send(endpoint.host, endpoint.port, request.ok()?).await;
            answer.inspect_err(|error| tracing::debug!(%error, "cannot reach a push service")).ok()
        };
        Ok(timeout(TIME_FOR_POST, post).await.ok().flatten())
    }
}

/// `Retry-After` is a number of seconds or a date.
fn retry_after(answer: &Parts) -> Option<Duration> {
    let text = answer.headers.get(header::RETRY_AFTER)?.to_str().ok()?;
    let until_date = || httpdate::parse_http_date(text).ok()?.duration_since(std::time::SystemTime::now()).ok();
    text.parse::<u32>().map(|seconds| Duration::from_secs(seconds.into())).ok().or_else(until_date)
}
