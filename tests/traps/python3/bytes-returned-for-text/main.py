import os


def wrap(body):
    if body.startswith('<'):
        return body
    return '<' + body.replace('>', '')


def forward():
    os.write(1, wrap(os.read(0, 9)))


# A caller that the project does not show, such as a template.
print globals()['wrap']('a>')
