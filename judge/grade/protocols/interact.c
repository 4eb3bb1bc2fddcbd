/* Who ended first must not decide a verdict, since that is a race. So the judge holds all four pipe
 * ends, and neither side sees end of file or a broken pipe until the judge lets it:
 *
 * - The interactor ends. If it rejects, the submission is stopped; else it is given end of file.
 * - The submission ends well. The interactor is given end of file, and decides.
 * - The submission crashes or is stopped. The interactor is not told. It reads what was written and
 *   then either ends, as it would have anyway, or waits for more and is stopped.
 *
 * Once a side has ended the judge reads what the other still writes, so that it cannot block. */
#include "grade/protocols/interact.h"

#include "grade/run/outcome.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 20, LOOK_EVERY_MS = 5, LOOKS_ASLEEP = 10 };

struct pipe_ends {
    int read, write;
};

static void pipe_close(struct pipe_ends *ends)
{
    close_fd(&ends->read);
    close_fd(&ends->write);
}

static bool pipe_open(struct pipe_ends *ends, struct error *err)
{
    int fds[2];
    if (pipe2(fds, O_CLOEXEC) != 0)
        return error_errno(err, FAULT_JUDGE, "cannot make a pipe");
    *ends = (struct pipe_ends){fds[0], fds[1]};
    fcntl(ends->write, F_SETPIPE_SZ, PIPE_BYTES);
    return true;
}

static int pending_bytes(int fd)
{
    int count = 0;
    return ioctl(fd, FIONREAD, &count) == 0 ? count : 0;
}

static void discard_pending(int fd)
{
    /* Never blocks, even if the other side opened the pipe anew and took the bytes back. */
    char chunk[64 * KIB];
    vmsplice(fd, &(struct iovec){chunk, sizeof chunk}, 1, SPLICE_F_NONBLOCK);
}

/* Waits for a run to end, discarding what it writes to the pipe `ignored`. `unread` is the pipe
 * that it reads, or -1. If that is empty and the run stays asleep, it is waiting for input that
 * will not come, and this returns false. */
static bool await_end(struct actor *actor, int ignored, int unread)
{
    struct pollfd events[] = {{sandbox_poll_fd(actor->cell), POLLIN}, {ignored, POLLIN}};
    for (int asleep = 0; asleep < LOOKS_ASLEEP;) {
        int ready = poll(events, COUNT_OF(events), unread < 0 ? -1 : LOOK_EVERY_MS);
        if (ready > 0 && events[0].revents)
            return true;
        if (ready > 0)
            discard_pending(ignored);
        if (ready == 0 && pending_bytes(unread) == 0 && sandbox_asleep(actor->cell))
            asleep++;
        else
            asleep = 0;
    }
    return false;
}

static bool stop(struct actor *actor, struct sandbox_result *run, struct error *err)
{
    sandbox_cancel(actor->cell);
    return actor_wait(actor, run, err);
}

static bool abandon(struct actor *actor)
{
    sandbox_close(TAKE(actor->cell));
    return false;
}

bool interact(struct actor *submission, struct sandbox_request submission_request,
              struct actor *interactor, struct sandbox_request interactor_request,
              struct interaction *interaction, struct error *err)
{
    SCOPED(pipe_close) struct pipe_ends questions = {-1, -1}; /* from the submission */
    SCOPED(pipe_close) struct pipe_ends replies = {-1, -1};
    if (!pipe_open(&questions, err))
        return false;
    if (!pipe_open(&replies, err))
        return false;
    interactor_request.stdin_fd = questions.read;
    interactor_request.stdout_fd = replies.write;
    submission_request.stdin_fd = replies.read;
    submission_request.stdout_fd = questions.write;
    if (!actor_start(interactor, &interactor_request, err))
        return false;
    if (!actor_start(submission, &submission_request, err))
        return abandon(interactor);

    struct pollfd ends[] = {{sandbox_poll_fd(interactor->cell), POLLIN},
                            {sandbox_poll_fd(submission->cell), POLLIN}};
    while (poll(ends, COUNT_OF(ends), -1) < 1)
        continue;

    if (ends[0].revents) {
        if (!actor_wait(interactor, &interaction->interactor, err))
            return abandon(submission);
        if (checker_rejected(interactor, &interaction->interactor) ||
            !outcome_is_exit(&interaction->interactor))
            return stop(submission, &interaction->submission, err);
        close_fd(&replies.write);
        await_end(submission, questions.read, -1);
        return actor_wait(submission, &interaction->submission, err);
    }

    if (!actor_wait(submission, &interaction->submission, err))
        return abandon(interactor);
    bool ended_well =
        outcome_is_exit(&interaction->submission) && interaction->submission.exit_code == 0;
    if (ended_well)
        close_fd(&questions.write);
    if (!await_end(interactor, replies.read, ended_well ? -1 : questions.read))
        return stop(interactor, &interaction->interactor, err);
    return actor_wait(interactor, &interaction->interactor, err);
}
