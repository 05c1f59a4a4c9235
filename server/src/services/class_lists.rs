//! Reading a teacher's class list. Nothing of the file is stored or logged.

use std::sync::Arc;

use mangala_protocol::{ClassList, ErrorCode, ListFault, Refusal};
use tokio::sync::Semaphore;

use super::{Node, Outcome};
use crate::base::limits::{Activity, Address};
use crate::model::class_list;

pub struct ClassLists {
    node: Arc<Node>,
    /// Files are read one at a time, so that they take only one core and one file's memory from the games.
    reader: Arc<Semaphore>,
}

impl ClassLists {
    pub fn new(node: Arc<Node>) -> ClassLists {
        ClassLists { node, reader: Arc::new(Semaphore::new(1)) }
    }

    /// `receive` is given the most bytes allowed, and returns `None` for a larger file. A refused caller's file is
    /// never received.
    pub async fn read<F: Future<Output = Option<Vec<u8>>>>(
        &self,
        caller: Address,
        receive: impl FnOnce(usize) -> F,
    ) -> Outcome<Result<Vec<ClassList>, ListFault>> {
        self.node.limits.spend(caller, Activity::ClassList)?;
        let Some(file) = receive(class_list::FILE_BYTES).await else { return Ok(Err(ListFault::TooLarge)) };
        let permit = self.reader.clone().acquire_owned().await;
        let permit = permit.map_err(|closed| Refusal::new(ErrorCode::Unavailable, closed.to_string()))?;
        let reading = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            class_list::read(&file)
        });
        Ok(reading.await.unwrap_or(Err(ListFault::Damaged)))
    }
}
