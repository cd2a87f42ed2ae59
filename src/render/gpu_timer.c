#include "render/gpu_timer.h"

void gpu_timer_begin(gpu_timer *timer)
{
    if (!timer->queries[0]) {
        glGenQueries(GPU_TIMER_DEPTH, timer->queries);
    }
    timer->collected += timer->begun - timer->collected == GPU_TIMER_DEPTH;
    glBeginQuery(GL_TIME_ELAPSED, timer->queries[timer->begun % GPU_TIMER_DEPTH]);
}

void gpu_timer_end(gpu_timer *timer)
{
    glEndQuery(GL_TIME_ELAPSED);
    timer->begun++;
}

double gpu_timer_collect(gpu_timer *timer)
{
    double seconds = -1;
    for (; timer->collected < timer->begun; timer->collected++) {
        const GLuint query = timer->queries[timer->collected % GPU_TIMER_DEPTH];
        GLuint finished = GL_FALSE;
        glGetQueryObjectuiv(query, GL_QUERY_RESULT_AVAILABLE, &finished);
        if (!finished) {
            break;
        }
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
        seconds = (double)nanoseconds * 1e-9;
    }
    return seconds;
}

void gpu_timer_free(gpu_timer *timer)
{
    if (timer->queries[0]) {
        glDeleteQueries(GPU_TIMER_DEPTH, timer->queries);
    }
    *timer = (gpu_timer){};
}
