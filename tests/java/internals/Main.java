import com.sun.istack.internal.NotNull;
import com.sun.org.apache.xerces.internal.impl.dv.util.Base64;
import com.sun.org.apache.xerces.internal.impl.dv.util.HexBin;
import com.sun.org.apache.xerces.internal.jaxp.DocumentBuilderFactoryImpl;
import com.sun.org.apache.xerces.internal.jaxp.datatype.XMLGregorianCalendarImpl;
import com.sun.org.apache.xpath.internal.operations.Bool;
import com.sun.xml.internal.messaging.saaj.util.ByteOutputStream;
import java.io.ByteArrayInputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.AccessController;
import java.security.Security;
import java.text.DateFormat;
import java.text.NumberFormat;
import java.util.*;
import javax.xml.datatype.XMLGregorianCalendar;
import javax.xml.parsers.DocumentBuilderFactory;
import sun.misc.IOUtils;
import sun.net.www.protocol.http.HttpURLConnection;
import sun.reflect.Reflection;
import sun.reflect.generics.reflectiveObjects.NotImplementedException;
import sun.reflect.generics.reflectiveObjects.ParameterizedTypeImpl;

public class Main {
    static void show(@NotNull Object value) {
        System.out.println(value);
    }

    static class Stack {
        static void print() {
            for (int depth = 1; depth < 5; depth++) {
                show(Reflection.getCallerClass(depth));
            }
            show(Reflection.getCallerClass(2));
        }
    }

    static void formats() throws Exception {
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        Date date = new Date(1410000000000L);
        show(DateFormat.getDateTimeInstance(DateFormat.FULL, DateFormat.FULL, Locale.US).format(date));
        show(DateFormat.getDateTimeInstance(DateFormat.LONG, DateFormat.LONG, Locale.ENGLISH).format(date));
        show(DateFormat.getDateTimeInstance(DateFormat.DEFAULT, DateFormat.MEDIUM, Locale.US).format(date));
        show(DateFormat.getDateTimeInstance(3, 3, Locale.US).parse("5/13/14 4:53 PM").getTime());
        show(DateFormat.getTimeInstance(DateFormat.FULL, Locale.US).format(date));
        show(DateFormat.getTimeInstance(DateFormat.LONG, Locale.US).format(date));
        show(DateFormat.getTimeInstance(DateFormat.SHORT, Locale.US).format(date));
        show(DateFormat.getDateInstance(DateFormat.FULL, Locale.US).format(date));
        NumberFormat money = NumberFormat.getCurrencyInstance(Locale.US);
        show(money.format(1234.565) + money.format(-0.5) + money.parse("($7.25)") + money.getCurrency());
    }

    public static void main(String[] args) throws Exception {
        byte[] data = IOUtils.readAllBytes(new ByteArrayInputStream(new byte[100]));
        show(Base64.encode(data) + Base64.decode("aGFy Ym91cg==").length + HexBin.encode(HexBin.decode("0aFf")));
        show(com.sun.org.apache.xml.internal.security.utils.Base64.encode(new byte[114]));
        show(AccessController.doPrivileged(new sun.security.action.GetPropertyAction("file.separator")));
        HttpURLConnection connection = (HttpURLConnection) new URL("http://localhost/").openConnection();
        show(connection.getRequestMethod() + HttpURLConnection.HTTP_OK);
        DocumentBuilderFactory factory = new DocumentBuilderFactoryImpl();
        show(factory.getClass().getName());
        XMLGregorianCalendar calendar = new XMLGregorianCalendarImpl();
        show(calendar.getYear() + " " + Security.addProvider(new com.sun.crypto.provider.SunJCE()));
        ByteOutputStream out = new ByteOutputStream();
        new PrintStream(out, true).print("tide");
        show(out.size());
        ParameterizedTypeImpl parent = (ParameterizedTypeImpl) new ArrayList<String>() {}.getClass().getGenericSuperclass();
        show(parent.getActualTypeArguments()[0]);
        try {
            throw new NotImplementedException();
        } catch (RuntimeException e) {
            show(e.getMessage() == null);
        }
        Runtime.getRuntime().traceMethodCalls(false);
        Compiler.disable();
        Stack.print();
        formats();

        ClassLoader system = ClassLoader.getSystemClassLoader();
        URLClassLoader loader = (URLClassLoader) system;
        for (URL url : loader.getURLs()) {
            show(url.getProtocol() + url.getPath().endsWith("/classes/"));
        }
        String version = System.getProperty("java.version");
        show(Integer.parseInt(version.split("\\.")[1]) >= 8 && version.charAt(2) - '0' >= 8);
        List<int[]> rows = Arrays.asList(new int[][] {{1}, {2}});
        show(((int[][]) rows.toArray())[1][0]);
    }
}
