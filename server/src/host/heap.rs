//! Fewer page faults on Linux. This affects only speed.
//!
//! A command touches each page of its heap about once. Over the benchmark's jobs of 10 to 400 ms,
//! plain glibc takes 2,400 to 6,900 faults where this takes 250 to 400, and a quarter more time.

use std::hint::black_box;

use rustix::process::{Resource, getrlimit};

/// Just under the most to which glibc raises its threshold for `mmap`; see mallopt(3).
const LARGEST: usize = 31 << 20;
/// Below that threshold.
const BLOCK: usize = 30 << 20;
const HUGE_PAGE: usize = 2 << 20;
/// Small jobs stay within this, and never pay for clearing a huge page.
const SMALL: usize = 1 << 18;

/// Leaves glibc's heap as below, with a reserve that Linux backs with huge pages once it is used.
/// That trades a few megabytes for speed, which suits a process that ends soon.
///
/// ```text
/// | small: free | padding: leaked | reserve: free | fence: leaked |
/// ```
pub fn prepare_for_one_job() {
    // Under `ulimit`, an allocation that fits could fail because of the reserve.
    if [Resource::Data, Resource::As].into_iter().any(|it| getrlimit(it).current.is_some()) {
        return;
    }
    // Once it has unmapped a block, glibc takes smaller ones from its heap, and reuses them.
    drop(allocate(LARGEST));
    let small = allocate(SMALL);
    let end = small.as_ptr().addr() + SMALL;
    let start = (end + SMALL).next_multiple_of(HUGE_PAGE);
    // It stops a little short, so that glibc's header of the reserve touches no huge page.
    let padding = allocate(start - end - 64);
    let reserve = [BLOCK; 4].map(allocate);
    // glibc would give a free end of the heap back to Linux.
    let fence = allocate(2 * SMALL);
    // One by one: around a header, which glibc has written, Linux would fill a huge page unasked.
    reserve
        .iter()
        .for_each(|block| kevy_madvise::advise_hugepage(block.as_ptr(), block.capacity()));
    std::mem::forget((padding, fence));
}

/// A block that stays untouched. It is empty if the system refuses.
fn allocate(size: usize) -> Vec<u8> {
    let mut block = Vec::new();
    let _ = block.try_reserve_exact(size);
    black_box(block)
}
