//! Memory for the kernel's large panels, whose scattered reads would otherwise each look up a page.

/// Like [`Vec::resize`], on huge pages where the system gives them on request.
pub(crate) fn resize<T: Clone>(panel: &mut Vec<T>, rows: usize, value: T) {
    if panel.capacity() < rows {
        panel.reserve_exact(rows - panel.len());
        #[cfg(target_os = "linux")]
        advise(panel.spare_capacity_mut());
    }
    panel.resize(rows, value);
}

/// The same with every row set to `zero`.
pub(crate) fn zero<T: Clone>(panel: &mut Vec<T>, rows: usize, zero: T) {
    panel.clear();
    resize(panel, rows, zero);
}

/// glibc hands freed memory back to the system at once, unless it has seen a larger block come and go. Each panel
/// would then be paged in anew.
pub(crate) fn keep_freed_panels() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn advise<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within `memory`, and this advice changes how it is paged, never what it holds.
        // If it is refused, the pages stay small.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}
