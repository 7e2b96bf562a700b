#include "base/heap.h"

#include <glib.h>
#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

void heap_use_huge_page(void) {
    /* Blocks of this size come from the heap and go back to it, not to the kernel. */
    mallopt(M_MMAP_THRESHOLD, 3 * HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 3 * HUGE_PAGE);
    /* This block spans a whole page. We keep its part before that page, untouched, and malloc hands
       out the rest next. */
    static char *filler;
    filler = g_malloc((size_t)2 * HUGE_PAGE);
    const size_t before = HUGE_PAGE - (uintptr_t)filler % HUGE_PAGE;
    madvise(filler + before, HUGE_PAGE, MADV_HUGEPAGE);
    filler = g_realloc(filler, before);
}
