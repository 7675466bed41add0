plugins {
    `java-library`
}

dependencies {
    api(project(":tokens"))

    testImplementation(libs.junit)
    testImplementation(libs.mockito.core)
}
