#include "base/parallel.h"

constexpr int MAX_THREADS = 64;

/* Shared by the caller and its helpers. A helper that starts late finds no range left. */
typedef struct Job {
  PopupRangeFunc func;
  gpointer data;
  int count, grain, ranges;
  int next_range, ranges_done; /* atomic */
  struct Job *outer;           /* the one from whose range it was called, or NULL */
  GAsyncQueue *inbox;          /* the jobs within it, and last itself, once it is done */
} Job;

static int thread_count; /* atomic; 0 until known */
static GPrivate job_at_hand;

static void job_clear(gpointer job) {
  g_async_queue_unref(((Job *)job)->inbox);
}

static void work(Job *job) {
  Job *before = g_private_get(&job_at_hand);
  g_private_set(&job_at_hand, job);
  for (int range; (range = g_atomic_int_add(&job->next_range, 1)) < job->ranges;) {
    int begin = range * job->grain;
    job->func(begin, begin + MIN(job->grain, job->count - begin), job->data);
    if (g_atomic_int_add(&job->ranges_done, 1) + 1 == job->ranges)
      g_async_queue_push(job->inbox, job);
  }
  g_private_set(&job_at_hand, before);
}

static void help(gpointer job, gpointer unused) {
  work(job);
  g_atomic_rc_box_release_full(job, job_clear);
}

static GThreadPool *helpers(void) {
  static GThreadPool *pool;
  if (g_once_init_enter(&pool))
    g_once_init_leave(&pool, g_thread_pool_new(help, NULL, 1, FALSE, NULL));
  return pool;
}

void popup_parallel_for(int count, int grain, PopupRangeFunc func, gpointer data) {
  g_assert(grain > 0);
  if (count <= 0)
    return;
  Job *job = g_atomic_rc_box_new(Job);
  *job = (Job){.func = func, .data = data, .count = count, .grain = grain};
  job->ranges = (count - 1) / grain + 1;
  job->outer = g_private_get(&job_at_hand);
  job->inbox = g_async_queue_new();

  /* Without a limit the pool grows whenever a helper is late, and each thread keeps a heap. */
  int threads = popup_parallel_get_threads();
  g_thread_pool_set_max_threads(helpers(), MAX(threads - 1, 1), NULL);
  for (int i = MIN(threads, job->ranges); i > 1; i--)
    g_thread_pool_push(helpers(), g_atomic_rc_box_acquire(job), NULL);
  /* The outer calls' threads may have nothing left to do but wait. */
  for (const Job *outer = job->outer; outer && job->ranges > 1; outer = outer->outer)
    g_async_queue_push(outer->inbox, g_atomic_rc_box_acquire(job));
  work(job);

  for (Job *inner; (inner = g_async_queue_pop(job->inbox)) != job;)
    help(inner, NULL);
  g_atomic_rc_box_release_full(job, job_clear);
}

int popup_parallel_get_threads(void) {
  if (!g_atomic_int_get(&thread_count)) {
    const char *wanted = g_getenv("POPUP_THREADS");
    popup_parallel_set_threads(wanted ? (int)g_ascii_strtoll(wanted, NULL, 10)
                                      : (int)g_get_num_processors());
  }
  return g_atomic_int_get(&thread_count);
}

void popup_parallel_set_threads(int threads) {
  g_atomic_int_set(&thread_count, CLAMP(threads, 1, MAX_THREADS));
}
