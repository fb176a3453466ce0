import java.awt.*;
import java.awt.event.MouseEvent;
import java.lang.reflect.Field;
import java.nio.file.*;
import java.util.*;
import java.util.List;
import javax.swing.AbstractButton;

/** Probe MAIN_CLASS ARG...: runs a game, and logs each change of Truth.board() and each click. */
public class Probe {
    /** A field of an object, or a static field of a class, however private. */
    public static Object field(Object owner, String name) throws Exception {
        for (Class<?> c = owner instanceof Class<?> given ? given : owner.getClass(); c != null; c = c.getSuperclass())
            for (Field f : c.getDeclaredFields())
                if (f.getName().equals(name)) {
                    f.setAccessible(true);
                    return f.get(owner);
                }
        throw new NoSuchFieldException(name);
    }

    /** The components of a kind in every window that shows, in the order in which they were added. */
    public static <T> List<T> showing(Class<T> kind) {
        List<T> found = new ArrayList<>();
        for (Window window : Window.getWindows()) collect(window, kind, found);
        return found;
    }

    private static <T> void collect(Component part, Class<T> kind, List<T> found) {
        if (!part.isShowing()) return;
        if (kind.isInstance(part)) found.add(kind.cast(part));
        if (part instanceof Container box) for (Component child : box.getComponents()) collect(child, kind, found);
    }

    private static synchronized void tell(String key, String text) {
        String value = text == null ? "null" : '"' + text.replaceAll("[\"\\\\\\p{Cntrl}]", " ") + '"';
        String line = String.format(Locale.ROOT, "{\"%s\": %s, \"time\": %.3f}%n", key, value, System.currentTimeMillis() / 1e3);
        try {
            Files.writeString(Path.of(System.getenv("TRUTH_LOG")), line, StandardOpenOption.APPEND);
        } catch (java.io.IOException error) {
            error.printStackTrace();
        }
    }

    private static void watch() {
        for (String last = ""; ; java.util.concurrent.locks.LockSupport.parkNanos(5_000_000)) {
            String board = null;
            try {
                board = (String) Class.forName("Truth").getMethod("board").invoke(null);
            } catch (Exception notYetThere) {
            }
            if (!Objects.equals(board, last)) tell("board", last = board);
        }
    }

    public static void main(String[] args) throws Exception {
        Toolkit.getDefaultToolkit().addAWTEventListener(event -> {
            if (event.getID() == MouseEvent.MOUSE_PRESSED)
                tell("click", event.getSource() instanceof AbstractButton b ? "button " + b.getText() : event.getSource().getClass().getName());
        }, AWTEvent.MOUSE_EVENT_MASK);
        Thread watcher = new Thread(Probe::watch);
        watcher.setDaemon(true);
        watcher.start();
        var main = Class.forName(args[0]).getMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
    }
}
