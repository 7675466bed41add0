//! What to use in place of an API that is gone.

use crate::java17::common::is_under;

/// Members, classes or packages, each with its replacement. The first that fits counts.
const ADVICE: &[(&[&str], &str)] = &[
    (
        &[
            "java.lang.Thread.suspend",
            "java.lang.Thread.resume",
            "java.lang.ThreadGroup.suspend",
            "java.lang.ThreadGroup.resume",
        ],
        "let the thread wait by itself, on a lock or a latch",
    ),
    (&["java.lang.ThreadGroup.stop"], "interrupt the group, and let its threads end by themselves"),
    (
        &["sun.misc.Unsafe.ensureClassInitialized", "sun.misc.Unsafe.shouldBeInitialized"],
        "use MethodHandles.Lookup.ensureInitialized",
    ),
    (&["java.lang.Thread.destroy", "java.lang.Thread.stop"], "on Java 8 it only threw; interrupt the thread instead"),
    (
        &["java.lang.Runtime.runFinalizersOnExit", "java.lang.System.runFinalizersOnExit"],
        "release the resources in a shutdown hook",
    ),
    (&["java.lang.SecurityManager"], "use checkPermission, and StackWalker to inspect the stack"),
    (&["java.util.logging.LogManager"], "use addConfigurationListener and removeConfigurationListener"),
    (&["java.awt.Component.getPeer", "java.awt.peer"], "isDisplayable() and isLightweight() say what the peer told"),
    (&["java.security.acl"], "use java.security.Principal and Permission"),
    (&["java.util.jar.Pack200"], "Apache Commons Compress reads and writes Pack200"),
    (&["javax.security.auth.Policy"], "use java.security.Policy"),
    (&["sun.misc.Unsafe.defineClass"], "use MethodHandles.Lookup.defineClass"),
    (&["sun.misc.Unsafe.defineAnonymousClass"], "use MethodHandles.Lookup.defineHiddenClass"),
    (&["sun.misc.Unsafe.fieldOffset"], "use objectFieldOffset or staticFieldOffset"),
    (
        &["sun.misc.Cleaner", "sun.nio.ch.DirectBuffer"],
        "use java.lang.ref.Cleaner, or Unsafe.invokeCleaner to free a direct buffer",
    ),
    (&["sun.misc.Service"], "use java.util.ServiceLoader"),
    (
        &["sun.misc.Launcher", "sun.misc.URLClassPath"],
        "use ClassLoader.getPlatformClassLoader() or the property java.class.path",
    ),
    (&["sun.misc.IOUtils"], "use InputStream.readAllBytes or readNBytes"),
    (&["sun.misc.HexDumpEncoder"], "use java.util.HexFormat"),
    (&["sun.misc.ProxyGenerator"], "-Djdk.proxy.ProxyGenerator.saveGeneratedFiles=true saves the classes of proxies"),
    (&["sun.misc.VM"], "use the beans of java.lang.management.ManagementFactory"),
    (&["sun.misc.Contended"], "pad the fields by hand, or drop the annotation"),
    (
        &["sun.misc.SharedSecrets", "sun.misc.JavaLangAccess", "sun.reflect.Reflection"],
        "StackWalker inspects the stack",
    ),
    (
        &[
            "sun.misc.BASE64Encoder",
            "sun.misc.BASE64Decoder",
            "sun.misc.CharacterEncoder",
            "sun.misc.CharacterDecoder",
            "com.sun.org.apache.xml.internal.security.utils.Base64",
            "com.sun.org.apache.xerces.internal.impl.dv.util.Base64",
            "com.sun.xml.internal.messaging.saaj.util.Base64",
        ],
        "use java.util.Base64, minding line breaks and what it rejects",
    ),
    (&["sun.reflect.generics.reflectiveObjects"], "use or implement the interfaces of java.lang.reflect"),
    (
        &["sun.security.x509", "sun.security.pkcs", "sun.security.pkcs10", "sun.security.tools"],
        "X500Principal parses names, and Bouncy Castle builds certificates",
    ),
    (&["sun.security.util"], "Bouncy Castle reads and writes DER, and java.security.spec has the usual key formats"),
    (&["sun.security.action"], "read the property directly"),
    (&["com.sun.net.ssl"], "use javax.net.ssl"),
    (&["sun.net.ftp", "sun.net.TelnetInputStream", "sun.net.TelnetOutputStream"], "use Apache Commons Net"),
    (&["sun.net.www.protocol"], "use java.net.HttpURLConnection or javax.net.ssl.HttpsURLConnection"),
    (&["sun.net.spi.nameservice"], "the property jdk.net.hosts.file names a hosts file"),
    (&["sun.audio"], "use javax.sound.sampled"),
    (&["sun.jdbc.odbc"], "use the database's own JDBC driver"),
    (&["sun.management"], "use java.lang.management, or ProcessHandle for the process id"),
    (&["sun.font.FontDesignMetrics"], "get the metrics from a Graphics or a Component"),
    (&["com.sun.image.codec", "sun.awt.image.codec"], "use javax.imageio.ImageIO"),
    (&["com.sun.awt.AWTUtilities"], "use Window.setOpacity, setShape and setBackground"),
    (&["com.sun.java.swing.plaf"], "give UIManager.setLookAndFeel the class's name as a string"),
    (&["com.sun.rowset"], "use javax.sql.rowset.RowSetProvider"),
    (&["com.sun.javadoc", "com.sun.tools.doclets"], "use jdk.javadoc.doclet"),
    (&["com.sun.tools.javac"], "use javax.tools and com.sun.source, or compile and run with --add-exports"),
    (
        &["com.sun.org.apache.xml.internal.serialize"],
        "use org.w3c.dom.ls.LSSerializer or javax.xml.transform.Transformer",
    ),
    (&["com.sun.org.apache"], "use the javax.xml API, or depend on the Apache library that this is a copy of"),
    (&["com.sun.xml.internal"], "the JAXB and JAX-WS libraries have it without the `.internal`"),
    (&["jdk.internal.org.objectweb.asm"], "depend on org.ow2.asm:asm"),
    (&["jdk.nashorn.internal"], "org.openjdk.nashorn:nashorn-core has it under org.openjdk.nashorn"),
];

/// `reason`, followed by any advice on the class or member of this full name.
pub fn appended(reason: String, name: &str) -> String {
    match ADVICE.iter().find(|(names, _)| names.iter().any(|prefix| is_under(name, prefix))) {
        Some((_, advice)) => format!("{reason}; {advice}"),
        None => reason,
    }
}
