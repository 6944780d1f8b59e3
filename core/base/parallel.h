/* All of the core's use of threads and of processor-specific code. */
#pragma once

#include <glib.h>

/* Marks a function with a hot loop. The compiler makes one copy for each instruction set, and the
 * loader picks the best. The sanitizers cannot start that early. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define POPUP_VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define POPUP_VECTORISED
#endif

typedef void (*PopupRangeFunc)(int begin, int end, gpointer data);

/* Calls `func` on ranges of `grain` indices that cover [0, count), and returns when all are done.
 * The ranges do not depend on the number of threads, so neither does a result. Calls may nest. */
void popup_parallel_for(int count, int grain, PopupRangeFunc func, gpointer data);

/* The number of threads at work: POPUP_THREADS from the environment, else one for each core. */
int popup_parallel_get_threads(void);
void popup_parallel_set_threads(int threads);
