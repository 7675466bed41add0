//! Projects that start from Java 11 or 17, and go to 25.

use super::{Case, maven_turn};
use crate::common::Folder;

const CART: &str = "src/main/java/shop/Cart.java";
const TEST: (&str, &str) = (
    "src/test/java/shop/CartTest.java",
    "package shop;\nimport static org.junit.jupiter.api.Assertions.*;\n\
     class CartTest {\n  @org.junit.jupiter.api.Test void totals() { assertEquals(3, new Cart().getTotal()); }\n}\n",
);

#[test]
fn lombok_still_runs_under_maven_from_17() {
    let _turn = maven_turn();
    let pom = "<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId><artifactId>cart</artifactId><version>1</version>
  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <argLine>-Djava.security.manager=allow -XX:MaxRAMFraction=2</argLine>
  </properties>
  <dependencies>
    <dependency><groupId>org.projectlombok</groupId><artifactId>lombok</artifactId><version>1.18.24</version></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.8.2</version><scope>test</scope></dependency>
  </dependencies>
</project>
";
    let cart = "package shop;\n@lombok.Getter\npublic class Cart {\n  private int total = 3;\n}\n";
    let case = Case::new(Folder::new([("pom.xml", pom), (CART, cart), TEST]), "java25");
    let result = case.passes(&[]);
    assert_eq!(result["tests"]["passing"], 1);
    let text = std::fs::read_to_string(format!("{}/pull-request.md", result["out"].as_str().unwrap())).unwrap();
    let raised = text.lines().find(|line| line.starts_with("- `org.projectlombok:lombok` 1.18.24 to 1.18."));
    assert!(raised.is_some_and(|line| line.ends_with("does not run in Java 25's compiler.")), "{text}");
    assert!(text.contains("compile for Java 25. (`pom.xml` line 5)") && !text.contains("other code"), "{text}");
    let after = case.project.git("show portwright/java25:pom.xml").text();
    assert!(after.contains("<proc>full</proc>") && after.contains("<argLine>-XX:MaxRAMPercentage=50.0<"), "{after}");
}

#[test]
fn a_gradle_script_from_11_is_repaired_for_gradle_9() {
    let _turn = maven_turn();
    let script = "plugins { id 'application' }
sourceCompatibility = 11
targetCompatibility = sourceCompatibility
archivesBaseName = 'cart'
mainClassName = 'shop.Cart'
repositories { mavenCentral() }
dependencies {
    testImplementation 'org.junit.jupiter:junit-jupiter:5.8.2'
}
test { useJUnitPlatform() }
";
    let cart = "package shop;\npublic class Cart {\n  public int getTotal() { return 3; }\n}\n";
    let case = Case::new(Folder::new([("build.gradle", script), (CART, cart), TEST]), "java25");
    assert_eq!(case.passes(&[])["tests"]["passing"], 1);
}
