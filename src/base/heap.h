/* Advice to the C library's allocator. It changes nothing but the time that allocations take. */
#ifndef ANNEAL_BASE_HEAP_H
#define ANNEAL_BASE_HEAP_H

/* Puts the next 2 MiB of allocations on one huge page, if the kernel has one. That costs as much as
   50 of the 512 page faults that it spares, which are much of a short run. Call it once. */
void heap_use_huge_page(void);

#endif
