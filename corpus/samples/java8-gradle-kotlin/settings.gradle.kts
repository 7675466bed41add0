rootProject.name = "sessions"

include("tokens", "store")
