//! Keeps the library loaded once it may have started a thread.
//!
//! With its first thread, Rust's runtime takes one of the process's 1,024 pthread keys, and it never
//! gives that back. A host that loaded and unloaded the library would lose a key each time, and abort
//! when they ran out. A linker flag could prevent the unloading, but every user would have to pass it.

/// Opens the file that this code is in once more, for good, so that no `dlclose` is the last.
pub(super) fn stay_loaded() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::{c_char, c_int, c_void};
        use std::sync::atomic::{AtomicBool, Ordering};

        /// The start of glibc's `struct link_map`. The name of the main program is empty.
        #[repr(C)]
        struct LinkMap(usize, *const c_char);
        const RTLD_LAZY: c_int = 1;
        const RTLD_DL_LINKMAP: c_int = 2;
        unsafe extern "C" {
            fn dladdr1(
                at: *const c_void,
                info: *mut usize,
                map: *mut *const LinkMap,
                what: c_int,
            ) -> c_int;
            fn dlopen(name: *const c_char, mode: c_int) -> *mut c_void;
        }

        // A `Once` could wait for a thread that waits for the loader's lock, which this one may hold.
        static DONE: AtomicBool = AtomicBool::new(false);
        let (here, mut info, mut map) = (DONE.as_ptr().cast(), [0; 4], std::ptr::null());
        // SAFETY: `info` has the four words of a `Dl_info`, and success sets `map` to a live entry.
        unsafe {
            if !DONE.swap(true, Ordering::Relaxed)
                && dladdr1(here, info.as_mut_ptr(), &mut map, RTLD_DL_LINKMAP) != 0
            {
                dlopen((*map).1, RTLD_LAZY);
            }
        }
    }
}
