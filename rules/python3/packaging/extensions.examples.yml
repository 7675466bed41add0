- path: fast.c
  leftover: void initfast(void) { Py_InitModule3("fast", methods, doc); }
- path: fast.c
  unchanged: |-
    #if PY3
    INIT PyInit_fast(void);
    #else
    #define MAKE Py_InitModule
    #endif
