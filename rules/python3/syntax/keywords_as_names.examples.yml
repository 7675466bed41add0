- files:
    jobs.py: |
      class Job:
          def __init__(self, async): pass
          def await(self): pass
  before: |
    from jobs import Job
    Job(async=True).await()
  after: |
    from jobs import Job
    Job(async_=True).await_()
- before: |
    import db
    db.connect(async=1).async
  after: |
    import db
    getattr(db.connect(**{"async": 1}), "async")
- leftover: |
    from tasks.async import run
