//! How a flag overrides a config.

/// A flag that was given wins over the config.
pub fn replace<T>(setting: &mut T, flag: Option<T>) {
    if let Some(flag) = flag {
        *setting = flag;
    }
}

/// The same for a flag that takes a list.
pub fn replace_list<T>(setting: &mut Vec<T>, flag: Vec<T>) {
    replace(setting, Some(flag).filter(|list| !list.is_empty()));
}
