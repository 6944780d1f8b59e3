#include "base/parallel.h"

constexpr int COUNT = 1003;
constexpr int GRAIN = 10;

static void visit(int begin, int end, gpointer visits) {
  g_assert_cmpint(begin % GRAIN, ==, 0);
  g_assert_cmpint(end, ==, MIN(begin + GRAIN, COUNT));
  for (int i = begin; i < end; i++)
    g_atomic_int_inc((int *)visits + i);
}

static void visit_nested(int begin, int end, gpointer visits) {
  popup_parallel_for(COUNT, GRAIN, visit, visits);
}

static void test_each_index_once(gconstpointer threads) {
  int visits[COUNT] = {};
  popup_parallel_set_threads(GPOINTER_TO_INT(threads));
  popup_parallel_for(COUNT, GRAIN, visit, visits);
  popup_parallel_for(0, GRAIN, visit, visits);
  for (int i = 0; i < COUNT; i++)
    g_assert_cmpint(visits[i], ==, 1);
}

static void test_calls_nest(void) {
  int visits[COUNT] = {};
  popup_parallel_set_threads(4);
  popup_parallel_for(100, 1, visit_nested, visits);
  for (int i = 0; i < COUNT; i++)
    g_assert_cmpint(visits[i], ==, 100);
}

static void linger(int begin, int end, gpointer busy) {
  g_assert_cmpint(g_atomic_int_add((int *)busy, 1), <, popup_parallel_get_threads());
  g_usleep(1000);
  g_atomic_int_add((int *)busy, -1);
}

static void linger_nested(int begin, int end, gpointer busy) {
  popup_parallel_for(8, 1, linger, busy);
}

static void test_no_more_threads_than_asked(void) {
  int busy = 0;
  popup_parallel_set_threads(2);
  popup_parallel_for(4, 1, linger_nested, &busy);
}

/* Returns only once another thread has come too. */
static void meet(int begin, int end, gpointer arrived) {
  g_atomic_int_inc((int *)arrived);
  for (int tries = 0; g_atomic_int_get((int *)arrived) < 2; tries++) {
    g_assert_cmpint(tries, <, 20000);
    g_usleep(1000);
  }
}

static void nest_in_helper(int begin, int end, gpointer caller) {
  static int outer, inner;
  meet(begin, end, &outer);
  if (g_thread_self() != caller)
    popup_parallel_for(2, 1, meet, &inner);
}

static void test_waiting_caller_helps(void) {
  popup_parallel_set_threads(2);
  popup_parallel_for(2, 1, nest_in_helper, g_thread_self());
}

static void test_at_least_one_thread(void) {
  popup_parallel_set_threads(-3);
  g_assert_cmpint(popup_parallel_get_threads(), ==, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/parallel/no-more-threads-than-asked", test_no_more_threads_than_asked);
  g_test_add_data_func("/parallel/one-thread", GINT_TO_POINTER(1), test_each_index_once);
  g_test_add_data_func("/parallel/seven-threads", GINT_TO_POINTER(7), test_each_index_once);
  g_test_add_func("/parallel/calls-nest", test_calls_nest);
  g_test_add_func("/parallel/waiting-caller-helps", test_waiting_caller_helps);
  g_test_add_func("/parallel/at-least-one-thread", test_at_least_one_thread);
  return g_test_run();
}
