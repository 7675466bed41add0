plugins {
    `java-library`
}

dependencies {
    testImplementation(libs.junit)
}
