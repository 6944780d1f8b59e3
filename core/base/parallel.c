#include "base/parallel.h"

constexpr int MAX_THREADS = 64;

/* Shared by the caller and its helpers. A helper that starts late finds no range left. */
typedef struct {
  PopupRangeFunc func;
  gpointer data;
  int count, grain, ranges;
  int next_range; /* atomic */
  int ranges_done;
  GMutex mutex;
  GCond all_done;
} Job;

static int thread_count; /* atomic; 0 until known */

static void job_clear(gpointer data) {
  Job *job = data;
  g_mutex_clear(&job->mutex);
  g_cond_clear(&job->all_done);
}

static void work(Job *job) {
  int done = 0;
  for (int range; (range = g_atomic_int_add(&job->next_range, 1)) < job->ranges; done++) {
    int begin = range * job->grain;
    job->func(begin, begin + MIN(job->grain, job->count - begin), job->data);
  }
  g_mutex_lock(&job->mutex);
  job->ranges_done += done;
  if (job->ranges_done == job->ranges)
    g_cond_signal(&job->all_done);
  g_mutex_unlock(&job->mutex);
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
  g_mutex_init(&job->mutex);
  g_cond_init(&job->all_done);

  /* Without a limit the pool grows whenever a helper is late, and each thread keeps a heap. The
   * one to spare takes the place of a caller that waits for a helper's nested call. */
  int threads = popup_parallel_get_threads();
  g_thread_pool_set_max_threads(helpers(), threads, NULL);
  for (int i = MIN(threads, job->ranges); i > 1; i--)
    g_thread_pool_push(helpers(), g_atomic_rc_box_acquire(job), NULL);
  work(job);

  g_mutex_lock(&job->mutex);
  while (job->ranges_done < job->ranges)
    g_cond_wait(&job->all_done, &job->mutex);
  g_mutex_unlock(&job->mutex);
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
