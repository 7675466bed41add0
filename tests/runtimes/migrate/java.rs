//! The gate, the repairs and the classes of failure on small Maven projects.

use super::{Case, maven_turn, problems};
use crate::common::Folder;

const PARENT: &str = "<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId><artifactId>parent</artifactId><version>1</version><packaging>pom</packaging>
  <properties>
    <maven.compiler.source>8</maven.compiler.source>
    <maven.compiler.target>8</maven.compiler.target>
  </properties>
  <modules><module>base</module><module>cart</module></modules>
  <dependencies>
    <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency>
  </dependencies>
</project>
";
const TEST_PATH: &str = "cart/src/test/java/shop/CartTest.java";

pub(super) fn module(name: &str, inside: &str) -> String {
    let parent = "<parent><groupId>shop</groupId><artifactId>parent</artifactId><version>1</version></parent>";
    format!(
        "<project>\n  <modelVersion>4.0.0</modelVersion>\n  {parent}\n  <artifactId>{name}</artifactId>\n{inside}</project>\n"
    )
}

fn test_class(methods: &str) -> String {
    format!(
        "package shop;\nimport static org.junit.Assert.*;\nimport org.junit.*;\npublic class CartTest {{\n{methods}}}\n"
    )
}

pub(super) fn project(methods: &str, others: &[(&str, &str)]) -> Case {
    let project = Folder::new([
        ("pom.xml", PARENT),
        ("base/pom.xml", &module("base", "")),
        ("base/src/main/java/shop/Priced.java", "package shop;\npublic interface Priced {}\n"),
        ("cart/pom.xml", &module("cart", "")),
        (
            "cart/src/main/java/shop/Cart.java",
            "package shop;\npublic class Cart {\n  public int total() { return 3; }\n}\n",
        ),
        (TEST_PATH, &test_class(methods)),
    ]);
    others.iter().for_each(|(path, text)| project.write(path, text));
    Case::new(project, "java17")
}

pub(super) fn total(name: &str) -> String {
    format!("  @Test public void {name}() {{ assertEquals(3, new Cart().total()); }}\n")
}

#[test]
fn the_gate_rejects_each_way_round_it() {
    let _turn = maven_turn();
    let export = ("cart/src/main/java/shop/Export.java", "package shop;\ninterface Export {}\n");
    let case = project(&["kept", "deleted", "disabled", "emptied"].map(total).concat(), &[export]);
    let raised = PARENT.replace(">8<", ">17<");
    let judge = |files: &[(&str, &str)], class| {
        case.project.git("switch -q -C work main");
        files.iter().for_each(|(path, text)| case.project.write(path, text));
        case.project.commit();
        case.ends(&mut case.command("gate", &["--base", "main"]), class)
    };
    assert_eq!(judge(&[("pom.xml", &raised)], None)["coverage"]["after"], 100.0);

    let excludes = "<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration>\
                    <excludes><exclude>**/Export.java</exclude></excludes></configuration></plugin></plugins></build></project>";
    let excluding = raised.replace("</project>", excludes);
    let gutted =
        test_class(&format!("{}  @Ignore{}  @Test public void emptied() {{}}\n", total("kept"), total("disabled")));
    assert_eq!(
        problems(&judge(&[("pom.xml", &excluding), (TEST_PATH, &gutted)], Some("syntax_edge_case"))),
        [
            "shop.CartTest.deleted no longer runs",
            "shop.CartTest.disabled is skipped",
            "cart/src/main/java/shop/Export.java no longer compiles",
            &format!("{TEST_PATH}: CartTest.deleted was removed, with its assertions"),
            &format!("{TEST_PATH}: CartTest.emptied was emptied"),
        ]
    );
    assert_eq!(
        problems(&judge(&[("pom.xml", &PARENT.replace("<module>base</module>", ""))], Some("build_tool_drift"))),
        ["the module base is no longer compiled", "the module cart is compiled for Java 8, not 17"]
    );
}

#[test]
fn a_wrapper_without_its_jar_and_very_many_packages_do_not_break_the_baseline() {
    let _turn = maven_turn();
    let classes: Vec<_> = (0..70)
        .map(|n| {
            (
                format!("base/src/main/java/shop{n}/of/some/length/A.java"),
                format!("package shop{n}.of.some.length; class A {{}}"),
            )
        })
        .collect();
    let wrapper = [("mvnw", "exit 1\n"), (".mvn/wrapper/maven-wrapper.properties", "distributionUrl=file:/none.zip\n")];
    let files: Vec<_> = classes.iter().map(|(path, text)| (&**path, &**text)).chain(wrapper).collect();
    assert!(project(&total("adds"), &files).passes(&[])["coverage"]["before"].as_f64() > Some(0.0));
}

#[test]
fn a_repair_that_does_not_help_is_taken_back() {
    let _turn = maven_turn();
    let pretends = "  @Test public void pretends() {\n    \
                    if (!System.getProperty(\"java.version\").startsWith(\"1.\")) fail(\"module java.base does not \\\"opens java.io\\\" to unnamed module\");\n  }\n";
    let case = project(&(total("adds") + pretends), &[]);
    let result = case.fails(&[], "dep_upgrade_required");
    assert!(case.results_text().contains("\"kept\": false"));
    assert_eq!((result["commits"].as_array().unwrap().len(), &result["fixes"]["repairs"]), (1, &0.into()));
    assert!(!case.project.git("diff main portwright/java17").text().contains("add-opens"));
}

#[test]
fn a_raise_that_breaks_a_test_is_left_out_and_reported() {
    let _turn = maven_turn();
    let asm = "<dependencies><dependency><groupId>org.ow2.asm</groupId><artifactId>asm</artifactId>\n\
               <version>5.2</version></dependency></dependencies>\n";
    let pins = "  @Test public void pins() { assertEquals(5, org.objectweb.asm.Type.class.getPackage().getImplementationVersion().charAt(0) - '0'); }\n";
    let case = project(
        &(total("adds") + pins),
        &[
            ("cart/pom.xml", &module("cart", asm)),
            ("build.gradle", "plugins { id 'java' }\nsourceCompatibility = 1.8\n"),
        ],
    );
    let result = case.passes(&[]);
    assert_eq!(result["unverified"]["checks"], serde_json::json!(["build.gradle was changed, and only maven was run"]));
    let leftover = &result["leftovers"][0];
    assert_eq!(
        (&leftover["code"], &leftover["path"], &leftover["line"]),
        (&"needs-upgrade".into(), &"cart/pom.xml".into(), &6.into())
    );
    assert_eq!(case.project.git("diff --name-only main portwright/java17").text(), "build.gradle\npom.xml\n");
}

#[test]
fn repairs_take_an_old_spring_boot_and_old_javadoc_to_17() {
    let _turn = maven_turn();
    let pom = indoc::indoc! {"
        <project>
          <modelVersion>4.0.0</modelVersion>
          <parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>2.1.6.RELEASE</version></parent>
          <groupId>shop</groupId><artifactId>cart</artifactId><version>1</version>
          <dependencies>
            <dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-test</artifactId></dependency>
          </dependencies>
          <build><plugins><plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <executions><execution><goals><goal>jar</goal></goals></execution></executions>
          </plugin></plugins></build>
        </project>
    "};
    let cart = "package shop;\n/** <h1>Cart</h1> Holds <tt>3</tt>. */\n@org.springframework.stereotype.Component\n\
                public class Cart {\n  public int total() { return 3; }\n}\n";
    let scans = "  @Test public void scans() {\n    assertEquals(3, new org.springframework.context.annotation\
                 .AnnotationConfigApplicationContext(\"shop\").getBean(Cart.class).total());\n  }\n";
    let test = test_class(scans);
    let files = [("pom.xml", pom), ("src/main/java/shop/Cart.java", cart), ("src/test/java/shop/CartTest.java", &test)];
    let result = Case::new(Folder::new(files), "java17").passes(&[]);
    let repairs: Vec<_> =
        result["commits"].as_array().unwrap().iter().filter_map(|commit| commit["rule"].as_str()).collect();
    assert_eq!(repairs, ["repair-spring-boot", "repair-javadoc-html"]);
    assert_eq!(result["leftovers"], serde_json::json!([]));
}

#[test]
fn custom_annotation() {
    let _turn = maven_turn();
    let processor = indoc::indoc! {r#"
        package shop;
        import javax.annotation.processing.*;
        @SupportedAnnotationTypes("*")
        public class Peek extends AbstractProcessor {
          public boolean process(java.util.Set<? extends javax.lang.model.element.TypeElement> found, RoundEnvironment round) {
            try {
              processingEnv.getClass().getMethod("getContext").invoke(processingEnv);
              return false;
            } catch (ReflectiveOperationException refused) {
              throw new IllegalStateException(refused);
            }
          }
        }
    "#};
    let uses_it = "<dependencies><dependency><groupId>shop</groupId><artifactId>base</artifactId><version>1</version></dependency></dependencies>\n\
                   <build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration>\n\
                   <annotationProcessors><processor>shop.Peek</processor></annotationProcessors></configuration></plugin></plugins></build>\n";
    let case = project(
        &total("adds"),
        &[("base/src/main/java/shop/Peek.java", processor), ("cart/pom.xml", &module("cart", uses_it))],
    );
    assert_eq!(case.fails(&[], "custom_annotation")["diagnostics"][0]["details"]["class"], "shop.Peek");
}

#[test]
fn a_test_that_hangs_is_named_and_costs_no_other_result() {
    let _turn = maven_turn();
    let sleeps = "  @Test public void sleeps() throws Exception { Thread.sleep(Long.MAX_VALUE); }\n";
    let listens = "package shop;\npublic class AServerTest {\n  \
                   @org.junit.Test public void listens() throws Exception { new java.net.ServerSocket(0).accept(); }\n}\n";
    let case = project(&(total("adds") + sleeps), &[("cart/src/test/java/shop/AServerTest.java", listens)]);
    let result = case.passes(&["--timeout", "120"]);
    assert_eq!(result["tests"]["passing"], 1);
    assert_eq!(
        result["unverified"]["failing"],
        serde_json::json!(["shop.AServerTest.listens", "shop.CartTest.sleeps"])
    );
}
