version: 2
description: Commons Lang 2 to 3
upgrade: { component: commons-lang, artifacts: "commons-lang:commons-lang", from: 2.x, to: 3.17.0 }
afterwards: [{ no-use-of: org.apache.commons.lang.* }]
