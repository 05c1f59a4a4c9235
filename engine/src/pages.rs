//! Memory mapped from the operating system. A page costs nothing until it is touched, and is returned when dropped.
#![allow(unsafe_code)]

use std::io;
use std::sync::atomic::{AtomicU8, AtomicU64};

use memmap2::{MmapMut, MmapRaw};

/// Pages that many threads read and write.
pub(crate) struct SharedPages(MmapRaw);

/// Maps zeroed memory, in huge pages where the system has them, because random lookups otherwise miss the TLB.
pub(crate) fn zeroed(bytes: usize) -> io::Result<MmapMut> {
    let pages = MmapMut::map_anon(bytes)?;
    #[cfg(target_os = "linux")]
    pages.advise(memmap2::Advice::HugePage).ok();
    Ok(pages)
}

pub(crate) fn share_bytes(bytes: &mut [u8]) -> &[AtomicU8] {
    // SAFETY: `AtomicU8` has the layout of `u8`, and the exclusive borrow rules out any other access meanwhile.
    unsafe { &*(std::ptr::from_mut(bytes) as *const [AtomicU8]) }
}

impl SharedPages {
    pub fn new(bytes: usize) -> io::Result<SharedPages> {
        Ok(SharedPages(zeroed(bytes)?.into()))
    }

    #[inline]
    pub fn words(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is page-aligned, initialised, alive as long as `self`, and only ever seen as atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<AtomicU64>()) }
    }
}

/// Starts fetching `item` into the CPU's cache, so that the cache misses of one node's moves overlap.
#[inline]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
