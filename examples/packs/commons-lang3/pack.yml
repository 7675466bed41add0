version: 2
description: Commons Lang 2 to 3
upgrade: { component: org.apache.commons:commons-lang3, to: 3.17.0 }
afterwards: [{ no-use-of: org.apache.commons.lang.* }]
