//! Every released public item, used as an outside program might. The test is that this compiles.
//!
//! A release adds its own items, and no line is changed or taken out.

// A signature is clearest when it is written out.
#![allow(clippy::type_complexity)]

/// Each type has all of these traits.
macro_rules! implements {
    ([$($type:ty),+ $(,)?]: $($traits:tt)+) => {
        const _: () = {
            const fn check<T: $($traits)+>() {}
            $(check::<$type>();)+
        };
    };
}

/// Each function or constant has this type.
macro_rules! signatures {
    ($($item:expr => $type:ty;)+) => {
        $(const _: $type = $item;)+
    };
}

/// Each struct or variant is built from exactly these fields, so it can't gain one.
macro_rules! built_from {
    ($($($path:ident)::+ { $($field:ident: $type:ty),* $(,)? })+) => {
        const _: fn() = || {
            $(let _ = |$($field: $type),*| $($path)::+ { $($field),* };)+
        };
    };
}

/// Each struct or variant has these fields, and may gain more.
macro_rules! has_fields {
    ($($($path:ident)::+ { $($field:ident: $type:ty),* $(,)? })+) => {
        #[allow(irrefutable_let_patterns)]
        const _: fn() = || {
            $(let _ = |value| {
                if let $($path)::+ { $($field,)* .. } = value {
                    $(let _: $type = $field;)*
                }
            };)+
        };
    };
}

/// Each enum has exactly these variants, so that a `match` needs no other arm.
macro_rules! closed_enums {
    ($($name:ident: $($variant:ident)|+;)+) => {
        $(const _: fn($name) = |value| match value {
            $($name::$variant { .. })|+ => {}
        };)+
    };
}

mod engine;
mod pairing;
mod protocol;
mod server;
mod site;

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// What can be handed to another thread.
trait Shared: Send + Sync + Unpin {}
impl<T: Send + Sync + Unpin> Shared for T {}

/// What plain data has.
trait Data: Clone + Debug + PartialEq + Shared {}
impl<T: Clone + Debug + PartialEq + Shared> Data for T {}

/// What is sent as JSON.
trait Wire: Data + Serialize + DeserializeOwned + ts_rs::TS {}
impl<T: Data + Serialize + DeserializeOwned + ts_rs::TS> Wire for T {}
