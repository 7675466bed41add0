//! The names that Python 2.7 or 3.12 itself provides.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

const MODULES: &str = "\
    BaseHTTPServer Bastion CDROM CGIHTTPServer Canvas ConfigParser Cookie DLFCN Dialog DocXMLRPCServer FileDialog \
    FixTk HTMLParser IN MimeWriter Queue ScrolledText SimpleDialog SimpleHTTPServer SimpleXMLRPCServer SocketServer \
    StringIO TYPES Tix Tkconstants Tkdnd Tkinter UserDict UserList UserString __builtin__ __future__ abc aifc \
    anydbm argparse array ast asynchat asyncio asyncore atexit audiodev audioop base64 bdb binascii binhex bisect \
    bsddb builtins bz2 cPickle cProfile cStringIO calendar cgi cgitb chunk cmath cmd code codecs codeop collections \
    colorsys commands compileall compiler concurrent configparser contextlib contextvars cookielib copy copy_reg \
    copyreg crypt csv ctypes curses dataclasses datetime dbhash dbm decimal difflib dircache dis distutils doctest \
    dumbdbm dummy_thread dummy_threading email encodings ensurepip enum errno exceptions faulthandler fcntl filecmp \
    fileinput fnmatch formatter fpformat fractions ftplib functools future_builtins gc genericpath getopt getpass \
    gettext glob graphlib grp gzip hashlib heapq hmac hotshot html htmlentitydefs htmllib http httplib idlelib \
    ihooks imaplib imghdr imp importlib imputil inspect io ipaddress itertools json keyword lib2to3 linecache \
    locale logging lzma macpath macurl2path mailbox mailcap markupbase marshal math md5 mhlib mimetools mimetypes \
    mimify mmap modulefinder msilib msvcrt multifile multiprocessing mutex netrc new nis nntplib nt ntpath \
    nturl2path numbers opcode operator optparse os os2emxpath ossaudiodev parser pathlib pdb pickle pickletools \
    pipes pkgutil platform plistlib popen2 poplib posix posixfile posixpath pprint profile pstats pty pwd \
    py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline repr reprlib resource rexec rfc822 \
    rlcompleter robotparser runpy sched secrets select selectors sets sgmllib sha shelve shlex shutil signal site \
    smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre sre_compile sre_constants sre_parse ssl stat \
    statistics statvfs string stringold stringprep strop struct subprocess sunau sunaudio symbol symtable sys \
    sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap thread threading time timeit \
    tkColorChooser tkCommonDialog tkFileDialog tkFont tkMessageBox tkSimpleDialog tkinter toaiff token tokenize \
    tomllib trace traceback tracemalloc ttk tty turtle turtledemo types typing unicodedata unittest urllib urllib2 \
    urlparse user uu uuid venv warnings wave weakref webbrowser whichdb winreg winsound wsgiref xdrlib xml xmllib \
    xmlrpc xmlrpclib xxsubtype zipapp zipfile zipimport zlib zoneinfo \
";

const BUILTINS: &str = "\
    ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError BrokenPipeError \
    BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError \
    ConnectionResetError DeprecationWarning EOFError Ellipsis EncodingWarning EnvironmentError Exception \
    ExceptionGroup False FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError \
    ImportError ImportWarning IndentationError IndexError InterruptedError IsADirectoryError KeyError \
    KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError None NotADirectoryError NotImplemented \
    NotImplementedError OSError OverflowError PendingDeprecationWarning PermissionError ProcessLookupError \
    RecursionError ReferenceError ResourceWarning RuntimeError RuntimeWarning StandardError StopAsyncIteration \
    StopIteration SyntaxError SyntaxWarning SystemError SystemExit TabError TimeoutError True TypeError \
    UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError UnicodeWarning \
    UserWarning ValueError Warning WindowsError ZeroDivisionError __build_class__ __builtins__ __debug__ __doc__ \
    __file__ __import__ __loader__ __name__ __package__ __path__ __spec__ abs aiter all anext any apply ascii \
    basestring bin bool breakpoint buffer bytearray bytes callable chr classmethod cmp coerce compile complex \
    copyright credits delattr dict dir divmod enumerate eval exec execfile exit file filter float format frozenset \
    getattr globals hasattr hash help hex id input int intern isinstance issubclass iter len license list locals \
    long map max memoryview min next object oct open ord pow print property quit range raw_input reduce reload repr \
    reversed round set setattr slice sorted staticmethod str sum super tuple type unichr unicode vars xrange zip \
";

/// Whether a top-level module is in the standard library of either version.
pub fn is_module(name: &str) -> bool {
    static NAMES: LazyLock<FxHashSet<&str>> = LazyLock::new(|| MODULES.split_whitespace().collect());
    NAMES.contains(name)
}

/// Whether either version has this builtin.
pub fn is_builtin(name: &str) -> bool {
    static NAMES: LazyLock<FxHashSet<&str>> = LazyLock::new(|| BUILTINS.split_whitespace().collect());
    NAMES.contains(name)
}
