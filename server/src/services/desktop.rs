//! What the host's page adds in desktop mode: the classroom's address, naming the operator, a backup, and stopping.

use std::collections::HashSet;
use std::path::{self, Path};
use std::sync::Arc;

use anyhow::Context;
use mangala_protocol::{DesktopView, ErrorCode, Operator, Refusal, SavedBackup};
use tokio::sync::{Mutex, Notify};

use super::admin::Host;
use super::{Node, Outcome, bad_message};
use crate::base::limits::Address;
use crate::model::names;
use crate::model::refusal::with_cause;
use crate::store::backup;

const OPERATOR_CHARS: usize = 200;

pub struct Desktop {
    node: Arc<Node>,
    stop: Notify,
    backing_up: Arc<Mutex<()>>,
}

impl Desktop {
    pub fn new(node: Arc<Node>) -> Desktop {
        Desktop { node, stop: Notify::new(), backing_up: Arc::default() }
    }

    /// `is_local` says that the request comes from this computer itself.
    pub fn view(&self, _: &Host, is_local: bool) -> Outcome<DesktopView> {
        let Node { config, network, notice, peers, .. } = &*self.node;
        self.require_desktop()?;
        let own: Vec<Address> = network.addresses().into_iter().map(Address::from).collect();
        let devices: HashSet<_> = peers.addresses().filter(|it| !it.is_loopback() && !own.contains(it)).collect();
        Ok(DesktopView {
            addresses: config.public_url.iter().cloned().chain(network.urls()).collect(),
            devices: devices.len() as u32,
            data_dir: config
                .data_dir
                .path()
                .and_then(|dir| Ok(path::absolute(dir)?))
                .map_err(failed)?
                .display()
                .to_string(),
            is_local,
            operator: notice.operator(),
        })
    }

    pub async fn name_operator(&self, _: &Host<'_>, typed: Operator) -> Outcome<Operator> {
        self.require_desktop()?;
        let (node, operator) =
            (self.node.clone(), Operator { name: clean(&typed.name)?, contact: clean(&typed.contact)? });
        blocking(move || node.notice.save(&node.config, operator)).await?;
        Ok(self.node.notice.operator())
    }

    pub async fn back_up(&self, _: &Host<'_>, is_local: bool) -> Outcome<SavedBackup> {
        self.require_local(is_local)?;
        if self.node.config.database_url.is_some() {
            return Err(Refusal::new(ErrorCode::NotAllowed, "this site is on PostgreSQL; use pg_dump"));
        }
        let (data_dir, turn) = (self.node.config.data_dir.path(), self.backing_up.clone().lock_owned().await);
        let save = move || {
            let _turn = turn;
            save_in_documents(&data_dir?)
        };
        blocking(save).await
    }

    pub fn stop(&self, _: &Host, is_local: bool) -> Outcome {
        self.require_local(is_local).map(|()| self.stop.notify_one())
    }

    pub async fn stop_asked(&self) {
        self.stop.notified().await;
    }

    fn require_desktop(&self) -> Outcome {
        let refusal = || with_cause(ErrorCode::NotAllowed, "not_desktop", "this server is not in desktop mode");
        self.node.config.desktop.then_some(()).ok_or_else(refusal)
    }

    fn require_local(&self, is_local: bool) -> Outcome {
        self.require_desktop()?;
        let refusal = || with_cause(ErrorCode::NotAllowed, "not_local", "do this at the computer that runs the site");
        is_local.then_some(()).ok_or_else(refusal)
    }
}

/// The data folder is hidden, and a teacher must be able to find the copy.
fn save_in_documents(data_dir: &Path) -> anyhow::Result<SavedBackup> {
    let user = directories::UserDirs::new().context("this user has no home folder")?;
    let folder = user.document_dir().unwrap_or(user.home_dir());
    let file = folder.join(format!("mangala-{}.db", backup::date_stamp()));
    let damaged = backup::back_up_own(data_dir, &file, &file)?.len() as u32;
    tracing::info!(damaged, "backed up from the host's page");
    Ok(SavedBackup { file: file.display().to_string(), damaged })
}

fn clean(typed: &str) -> Outcome<String> {
    if typed.chars().count() > OPERATOR_CHARS {
        return Err(bad_message(format!("a name or a contact is at most {OPERATOR_CHARS} characters")));
    }
    Ok(names::visible(typed).unwrap_or_default())
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> anyhow::Result<T> + Send + 'static) -> Outcome<T> {
    tokio::task::spawn_blocking(work).await.map_err(|panic| failed(panic.into()))?.map_err(failed)
}

fn failed(error: anyhow::Error) -> Refusal {
    Refusal::new(ErrorCode::Unavailable, format!("{error:#}"))
}
