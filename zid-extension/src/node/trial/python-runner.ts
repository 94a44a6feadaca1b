/** Runs in the sandbox after a line that defines `job`. Each candidate imports the project's modules afresh. */
export const PYTHON_RUNNER = String.raw`
import collections.abc, importlib, importlib.machinery, io, itertools, os, pprint, re, signal, sys, time, tokenize

output = os.fdopen(3, 'w', buffering=1)
report = lambda value: output.write(json.dumps(value) + '\n')
is_own = lambda file: any(file.startswith(root + os.sep) for root in job['roots']) and 'site-packages' not in file
compiled, edits = {}, []
load_code = importlib.machinery.SourceFileLoader.get_code


def get_code(loader, name):
    file = loader.get_filename(name)
    edit = next((one for one in edits if one['file'] == file), None)
    if edit:
        data = loader.get_data(file)
        # As zid counts lines: a lone carriage return ends none.
        lines = re.split(r'\r?\n', data.decode(tokenize.detect_encoding(io.BytesIO(data).readline)[0]))
        return compile('\n'.join(lines[:edit['start']] + edit['added'] + lines[edit['end']:]), file, 'exec', dont_inherit=True)
    if file not in compiled:
        compiled[file] = load_code(loader, name)
    return compiled[file]


def module_of(file):
    folder, name = os.path.split(file[:-3])
    parts = [] if name == '__init__' else [name]
    while os.path.exists(os.path.join(folder, '__init__.py')):
        folder, name = os.path.split(folder)
        parts.insert(0, name)
    sys.path.insert(0, folder)
    return '.'.join(parts)


class Late(BaseException):
    pass


def stop(*_):
    raise Late()


def within(seconds, work):
    signal.setitimer(signal.ITIMER_PROF, seconds, seconds)
    try:
        return work()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def load_names(seconds):
    # A package without __init__.py has no file, but would keep its modules.
    places = {name: getattr(module, '__file__', None) or next(iter(getattr(module, '__dict__', {}).get('__path__') or []), '')
              for name, module in list(sys.modules.items())}
    for name in filter(lambda name: is_own(str(places[name])), places):
        del sys.modules[name]
    names = {}
    for entry in reversed(entries):
        try:
            module = within(seconds, lambda: importlib.import_module(entry))
            package = sys.modules[entry.split('.')[0]]
            names.update({package.__name__: package, entry.split('.')[-1]: module, **vars(package), **vars(module)})
        except BaseException:
            pass
    return names


def evaluate(expression, names, seconds):
    try:
        value = within(seconds, lambda: eval(expression, names))
        is_lazy = isinstance(value, collections.abc.Iterator)
        shown = within(seconds, lambda: list(itertools.islice(value, job['longestResult']))) if is_lazy else value
        return re.sub(r' at 0x[0-9a-f]+>', '>', within(seconds, lambda: pprint.pformat(shown, width=sys.maxsize)))
    except Late:
        return job['late']
    except BaseException as error:
        deepest = error.__traceback__
        while deepest.tb_next:
            deepest = deepest.tb_next
        if isinstance(error, (NameError, SyntaxError)) and not is_own(deepest.tb_frame.f_code.co_filename):
            return job['unknown']
        return '%s %s: %s' % (job['throws'], type(error).__name__, str(error).split('\n')[0])


def results_of(names, seconds):
    results, needed = [], 0
    for expression in job['expressions']:
        start = time.process_time()
        result = evaluate(expression, names, min(seconds, job['afterLateMs'] / 1000) if job['late'] in results else seconds)
        needed += 0 if result == job['late'] else time.process_time() - start
        results.append(result[:job['longestResult']] + job['cut'] if len(result) > job['longestResult'] else result)
    return results, needed


def traced(work):
    run = collections.defaultdict(set)

    def trace(frame, event, _):
        if is_own(frame.f_code.co_filename):
            run[frame.f_code.co_filename].add(frame.f_lineno)
            return trace

    sys.settrace(trace)
    try:
        return work(), {file: sorted(filter(None, lines)) for file, lines in run.items()}
    finally:
        sys.settrace(None)


importlib.machinery.SourceFileLoader.get_code = get_code
signal.signal(signal.SIGPROF, stop)
sys.path[:0] = job['roots']
entries = [module_of(file) for file in job['entries']]
first = job['firstMs'] / 1000
names, loaded = traced(lambda: load_names(first))
(results, needed), called = traced(lambda: results_of(names, first))
seconds = min(first, job['leastMs'] / 1000 + 10 * needed) if len(job['candidates']) > 1 else first
report({'results': results, 'loaded': loaded, 'called': called})
end = time.process_time() + job['totalMs'] / 1000
for edits in job['candidates']:
    if time.process_time() < end:
        report(results_of(load_names(max(seconds, job['loadMs'] / 1000)), seconds)[0])
os._exit(0)
`;
