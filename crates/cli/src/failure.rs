//! An error as a message and an exit code.

use std::io;

use mnet_tabular::Message;

pub const WRONG_USAGE: u8 = 2;
const FAILURE: u8 = 1;

/// The message and the exit code, or `None` if a reader only closed the pipe.
pub fn explained(error: &anyhow::Error) -> Option<(Message, u8)> {
    let (library, discovery) =
        (error.downcast_ref::<mnet::Error>(), error.downcast_ref::<mnet_discovery::Error>());
    let input = match (library, discovery) {
        (Some(mnet::Error::Input(input)), _) | (_, Some(mnet_discovery::Error::Input(input))) => Some(input),
        _ => error.downcast_ref(),
    };
    let store = match (library, discovery, input) {
        (Some(mnet::Error::Store(store)), ..)
        | (_, Some(mnet_discovery::Error::Store(store)), _)
        | (.., Some(mnet_tabular::Error::Store(store))) => Some(store),
        _ => error.downcast_ref(),
    };
    let cause = if let Some(mnet_store::Error::Write { cause, .. }) = store {
        Some(cause)
    } else {
        error.downcast_ref()
    };
    if cause.is_some_and(|cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe) {
        return None;
    }
    let is_usage = matches!(library, Some(mnet::Error::Usage(_)))
        || matches!(discovery, Some(mnet_discovery::Error::Setting(_)))
        || matches!(input, Some(mnet_tabular::Error::Setting(_)))
        || store.is_some_and(mnet_store::Error::is_refused_output);
    let message = (store.map(Message::from).or(input.map(mnet_tabular::Error::message)))
        .or(library.map(mnet::Error::message))
        .or(discovery.map(mnet_discovery::Error::message))
        .unwrap_or_else(|| error.to_string().into());
    Some((message, if is_usage { WRONG_USAGE } else { FAILURE }))
}
