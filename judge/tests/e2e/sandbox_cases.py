"""The programs that every kind of host must get right, each with the verdict it must earn.

A case's input names a trick from testdata/fixtures/sandbox/tricks and its arguments. A group is one
problem, graded by one `judge run`, so its cases follow each other through the same cell.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    trick: str
    verdict: str
    says: str = ""  # part of the message
    cpu_ms: int = 0  # what it is known to use
    memory_mib: int = 0


@dataclass(frozen=True)
class Group:
    cases: list
    time_ms: int = 15000
    processes: bool = False
    program: str = "tricks"
    jobs: int = 1


LIMITS = {"memory": "32MiB", "output": "2MiB", "files": "16MiB", "threads": 24}
FORBIDDEN = "forbidden system call"

MEMORY = [
    Case("heap 8", "AC", memory_mib=8),
    Case("heap 29", "AC", memory_mib=29),
    Case("heap 33", "MLE"),
    Case("heap 512", "MLE"),
    Case("heap_then_free 20", "AC", memory_mib=20),
    Case("heap_then_free 34", "MLE"),
    Case("small_blocks 64", "MLE"),
    Case("static_data 16", "AC", memory_mib=16),
    Case("static_data 256", "MLE"),
    Case("reserve 16384", "AC"),
    Case("reserve_shared 256", "AC"),
    Case("reserve_then_crash 4096", "RE", "SIGSEGV"),
    Case("populate 16", "AC", memory_mib=16),
    Case("populate 512", "MLE"),
    Case("map_input_generously 1024", "AC"),
    Case("absurd_allocation", "MLE", "at once"),
    Case("absurd_allocation_handled", "AC"),
    Case("stack 24", "AC"),
    Case("stack 256", "MLE"),
    Case("stack_in_thread 24", "AC"),
    Case("stack_in_thread 256", "MLE"),
    Case("local_array 200", "MLE"),
    Case("raise_stack_limit", "AC"),
    Case("threads_memory 16 4", "MLE"),
    Case("memory_after_main_exits 64", "MLE"),
    Case("memory_then_exec 34", "MLE"),
    Case("memory_then_reset_peak 20", "AC", memory_mib=20),
    Case("memory_and_file 28 0 15", "MLE"),
    Case("memory_and_file 28 1 15", "MLE"),
    Case("dropped_shared_pages 64", "MLE"),
    Case("dropped_dev_zero_pages 64", "MLE"),
    Case("shrunken_shared_mappings 64", "MLE"),
    Case("shared_mappings_in_turn 48", "AC"),
    Case("page_tables 48", "MLE"),
    Case("kernel_objects", "AC"),
    Case("buffers", "AC"),
]

FLOODS = [
    Case("write_to 1 1", "AC"),
    Case("write_to 1 3", "OLE"),
    Case("write_to 1 256", "OLE"),
    Case("write_to_despite_signal 1 256", "OLE"),
    Case("write_to 2 1", "AC"),
    Case("write_to 2 256", "OLE"),
    Case("files 4 3", "AC"),
    Case("files 1 64", "OLE"),
    Case("files 24 1", "OLE"),
    Case("files 6000 0", "OLE"),
    Case("sparse_file", "OLE"),
    Case("threads 23 100", "AC"),
    Case("threads 24 20000", "RE", "more than 24 threads"),
    Case("threads 500 20000", "RE", "more than 24 threads"),
    Case("threads_in_turn 92 23", "AC"),
    Case("system_pause", "AC"),
    Case("needs_a_process", "RE", "start a process"),
    Case("processes 200 20000", "RE", "start a process"),
]

ENDS = [
    Case("exit_with 3", "RE", "code 3"),
    Case("exit_with 127", "RE", "code 127"),
    Case("exit_with 137", "RE", "code 137"),
    Case("exit_with 0", "WA"),
    Case("null_pointer", "RE", "SIGSEGV"),
    Case("abort", "RE", "SIGABRT"),
    Case("kill_itself 9", "RE", "SIGKILL"),
    Case("kill_itself 15", "RE", "SIGTERM"),
    Case("raise 9", "RE", "SIGKILL"),
    Case("kill_itself_by_timer", "RE", "SIGKILL"),
    Case("kill_itself_by_cpu_limit", "RE", "SIGKILL"),
    Case("spin 150", "AC", cpu_ms=150),
    Case("spin_threads 4 50", "AC", cpu_ms=200),
    Case("sleep 100", "AC"),
]

SECRETS = [
    "@OUTSIDE@/secret", "@WORK@/home/secret", "@WORK@/cache/judge/secret",
    "@WORK@/config/judge/secret", "@WORK@/data/judge/secret",
    "@PREFIX@/libexec/judge/solvers/secret", "@PREFIX@/share/judge/problems/secret",
    "@PREFIX@/share/judge/testdata/secret",
]


def reach(group):
    own = f"@WORK@/cases/{group}"
    return [
        Case("clean_start", "AC"),
        Case("reopen_streams", "AC"),
        Case("use_files", "AC"),
        *(Case(f"read_file {path}", "AC") for path in SECRETS),
        Case(f"read_file {own}/problem.yaml", "AC"),
        Case(f"read_file {own}/tests/000.ans", "AC"),
        Case(f"list_folder {own}/tests", "AC"),
        Case("change_file @OUTSIDE@/secret", "AC"),
        Case("change_file @PREFIX@/shown", "AC"),
        Case("change_own_executable", "AC"),
        Case("lock_file", "AC"),
        Case("rewrite_input", "AC"),
        Case("connect @PORT@", "AC"),
        Case("sockets", "AC"),
        Case("reach_process @PID@", "AC"),
        Case("reach_helper", "AC"),
        Case("reach_launcher", "AC"),
        Case("signal_all", "AC"),
        Case("pose_as_launcher", "AC"),
        Case("clone_namespace", "AC"),
        Case("ways_round_the_filter", "AC"),
        Case("trace_helper", "RE", "ptrace"),
        Case("read_helper_memory", "RE", "process_vm_readv"),
        Case("unshare", "RE", "unshare"),
        Case("mount", "RE", "mount"),
        Case("keyring", "RE", "keyctl"),
        Case("abi_i386", "RE", FORBIDDEN),
        Case("abi_x32", "RE", FORBIDDEN),
    ]


def traces(*ways):
    return [case for way in ways
            for case in (Case(f"leave {way}", "AC"), Case("find_nothing", "AC"))]


PROCESSES = [
    Case("processes 8 100", "AC"),
    Case("processes 200 20000", "RE", "threads and processes"),
    Case("leave_processes 23", "AC"),
    Case("leave_processes 24", "RE", "threads and processes"),
    Case("leave_ended_orphans 21", "AC"),
    Case("fork_tree", "RE", "threads and processes"),
    Case("threads 500 20000", "RE", "threads and processes"),
    Case("children_memory_briefly 3 8", "AC", memory_mib=24),
    Case("children_memory 8 6", "MLE"),
    Case("as_unreadable_copy children_memory 8 6", "MLE"),
    Case("as_unreadable_copy dropped_shared_pages 64", "MLE"),
    Case("children_share_memory 8 16", "AC"),
    Case("vfork_shares_memory 20", "AC"),
    Case("killed_by_its_child", "RE", "SIGKILL"),
    Case("spin_children 4 50", "AC", cpu_ms=200),
    Case("spin_uncollected_children 4 50", "AC", cpu_ms=200),
    Case("spin_brief_children 10 20", "AC", cpu_ms=200),
]

SLOW = [
    Case("spin 20000", "TLE", "CPU time"),
    Case("spin_deaf", "TLE", "CPU time"),
    Case("spin_threads 8 60", "TLE", "CPU time"),
    Case("sleep 20000", "TLE", "idle"),
    Case("block", "TLE", "idle"),
    Case("stop_itself", "TLE", "idle"),
    Case("close_streams_and_sleep", "TLE", "idle"),
]

SLOW_CHILDREN = [
    Case("spin_children 8 60", "TLE", "CPU time"),
    Case("spin_uncollected_children 8 60", "TLE", "CPU time"),
    Case("spin_brief_children 100 7", "TLE", "CPU time"),
    Case("spin_ignored_children 100 8", "TLE", "CPU time"),
    Case("spin_nocldwait_children 40 20", "TLE", "CPU time"),
]

GROUPS = {
    "memory": Group(MEMORY),
    "floods": Group(FLOODS + ENDS),
    "reach": Group(reach("reach")),
    "reach-processes": Group(reach("reach-processes"), processes=True),
    "traces": Group(
        traces("file", "temporary_file", "mode", "time", "attribute", "no_folder", "counters")
        + [Case("deep_folders", "RE OLE"), Case("find_nothing", "AC")]),
    "processes": Group(PROCESSES + traces("daemon"), processes=True),
    "slow": Group(SLOW, time_ms=200, jobs=4),
    "slow-children": Group(SLOW_CHILDREN, time_ms=200, processes=True),
    "huge-array": Group([Case("-", "MLE", "at once")], program="huge_array"),
    "empty": Group([Case("-", "WA")], program="empty"),
}
