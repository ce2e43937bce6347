//! A command touches each page of its heap about once, so page faults are a third of its time.

/// Makes glibc reuse freed blocks in place of unmapping them, and asks Linux for huge pages.
/// That trades a few megabytes for speed, which suits a process that ends soon.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code)]
pub fn tune_for_one_job() {
    use std::hint::black_box;

    const RESERVE: usize = 128 << 20;
    /// Small jobs stay within this, and never pay for clearing a huge page.
    const SMALL: usize = 1 << 18;
    const HUGE_PAGE: usize = 2 << 20;
    let is_unlimited = |resource| {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the call writes only to `limit`.
        let has_answered = unsafe { libc::getrlimit(resource, &mut limit) } == 0;
        has_answered && limit.rlim_cur == libc::RLIM_INFINITY
    };
    // Under `ulimit`, an allocation that fits would fail for want of the reserve.
    if ![libc::RLIMIT_DATA, libc::RLIMIT_AS].into_iter().all(is_unlimited) {
        return;
    }
    // SAFETY: these calls only tune the allocator and advise the kernel; no memory is accessed.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 32 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * RESERVE as i32);
        libc::mallopt(libc::M_TOP_PAD, RESERVE as i32);
        // This block makes the heap grow by the reserve, and is left free. The next is never touched
        // or freed, so that larger jobs go on at the start of a huge page.
        let small = black_box(Vec::<u8>::with_capacity(SMALL));
        let end = small.as_ptr().wrapping_add(SMALL);
        let start = end.map_addr(|end| (end + SMALL).next_multiple_of(HUGE_PAGE));
        std::mem::forget(black_box(Vec::<u8>::with_capacity(start.addr() - end.addr() - 64)));
        let length = libc::sbrk(0).addr().saturating_sub(start.addr());
        libc::madvise(start.cast_mut().cast(), length, libc::MADV_HUGEPAGE);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn tune_for_one_job() {}
