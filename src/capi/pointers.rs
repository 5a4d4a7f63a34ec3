//! Checks and reads what C passes by pointer.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use super::error::warsim_error;
use super::guard::guard;
use super::status::*;
use crate::Error;

/// # Safety
/// `text` is NULL, or a string that ends in a NUL and lasts for `'a`.
pub(super) unsafe fn read_text<'a>(text: *const c_char) -> Result<&'a str, Failure> {
    required((!text.is_null()).then_some(()), "text")?;
    // SAFETY: it is not NULL, and the caller promises the rest.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|cause| {
        Failure::new(WARSIM_ERROR_SYNTAX, format!("the text is not UTF-8: {cause}"))
    })
}

/// Parses a text that may be NULL for the default.
///
/// # Safety
/// As for [`read_text`].
pub(super) unsafe fn parse_or_default<T>(text: *const c_char, name: &str) -> Result<T, Failure>
where
    T: Default + std::str::FromStr<Err = Error>,
{
    if text.is_null() {
        return Ok(T::default());
    }
    // SAFETY: the caller's promise.
    let parsed = unsafe { read_text(text) }.and_then(|text| Ok(text.parse()?));
    parsed.map_err(|it| Failure { message: format!("`{name}`: {}", it.message), ..it })
}

/// # Safety
/// If `items` is not NULL and `count` is at most `limit`, it points to that many items for `'a`.
pub(super) unsafe fn read_array<'a, T>(
    items: *const T,
    count: usize,
    limit: usize,
    name: &str,
) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    required((!items.is_null()).then_some(()), name)?;
    if count > limit {
        return Err(
            Error::limit(format!("`{name}` has {count} items, and the limit is {limit}")).into()
        );
    }
    // SAFETY: it is not NULL and within the limit, and the caller promises the rest.
    Ok(unsafe { std::slice::from_raw_parts(items, count) })
}

/// An array whose length nothing limits but memory.
///
/// # Safety
/// As for [`read_array`].
pub(super) unsafe fn read_long_array<'a, T>(
    items: *const T,
    count: usize,
    name: &str,
) -> Result<&'a [T], Failure> {
    // SAFETY: the caller's promise.
    unsafe { read_array(items, count, isize::MAX as usize / size_of::<T>(), name) }
}

/// A caller's array to write to.
pub(super) struct Buffer<T> {
    items: *mut T,
    capacity: usize,
}

impl<T> Buffer<T> {
    /// # Safety
    /// `items` is NULL, or has room for `capacity` items while the buffer lasts.
    pub unsafe fn new(items: *mut T, capacity: usize) -> Self {
        Self { items, capacity }
    }

    pub fn check_room(&self, needed: u64) -> Result<(), Failure> {
        let capacity = self.capacity;
        required((!self.items.is_null() || capacity == 0).then_some(()), "items")?;
        if capacity > isize::MAX as usize / size_of::<T>() {
            return Err(Error::limit(format!("no buffer can have a capacity of {capacity}")).into());
        }
        if needed > capacity as u64 {
            return Err(Failure::new(
                WARSIM_ERROR_BUFFER,
                format!("the buffer has room for {capacity} items, and {needed} are needed"),
            ));
        }
        Ok(())
    }

    /// Writes through the pointer and holds no reference, as a callback may read earlier items.
    pub fn push(&mut self, item: T) {
        assert!(self.capacity > 0 && !self.items.is_null(), "the room was checked");
        // SAFETY: `new` was promised `capacity` places, and both fields move on together.
        self.items = unsafe {
            self.items.write(item);
            self.items.add(1)
        };
        self.capacity -= 1;
    }

    /// Runs the body of a C function whose output is a list.
    pub fn answer<I: IntoIterator<Item: Into<T>, IntoIter: Clone>>(
        mut self,
        count: Option<&mut MaybeUninit<usize>>,
        error: Option<&mut MaybeUninit<warsim_error>>,
        body: impl FnOnce() -> Result<I, Failure>,
    ) -> warsim_status {
        guard(error, || {
            let (count, list) = (required(count, "count")?, body()?.into_iter());
            let length = list.clone().count();
            if !self.items.is_null() || self.capacity > 0 {
                self.check_room(length as u64)?;
                list.for_each(|item| self.push(item.into()));
            }
            count.write(length);
            Ok(())
        })
    }
}
