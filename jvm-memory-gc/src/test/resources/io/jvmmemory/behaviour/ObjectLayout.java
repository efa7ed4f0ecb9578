/** The classes of object-layout.tsv that are not in the JDK. */
public class ObjectLayout {
    static class OneByte { byte a; }
    static class OneLong { long a; }
    static class LongThenInt extends OneLong { int b; }
    static class LongThenReference extends OneLong { Object b; }
    static class LongThenSmall extends OneLong { byte b; short c; boolean d; byte e; }
    static class ByteThenLong extends OneByte { long b; }
    static class ThirdLevel extends ByteThenLong { char c; int d; }
    static class FourthLevel extends ThirdLevel { Object e; boolean f; double g; }
    static class EveryType { boolean a; Object b; byte c; char d; double e; short f; int g; long h; float i; }
    static class EndsInReference { int a; Object b; }
    static class AfterReference extends EndsInReference { int c; Object d; long e; }
}
