//! mimalloc, for Rust and for tree-sitter, whose parsing is mostly small allocations.

use libmimalloc_sys::{mi_calloc, mi_free, mi_malloc, mi_realloc};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Must be the first thing that `main` does.
#[expect(unsafe_code)]
pub fn share_with_parser() {
    let allocator = tree_sitter::Allocator { malloc: mi_malloc, calloc: mi_calloc, realloc: mi_realloc, free: mi_free };
    // SAFETY: there is one thread yet, tree-sitter has allocated nothing, and the four functions are one allocator's.
    unsafe { tree_sitter::set_allocator(Some(allocator)) };
}
