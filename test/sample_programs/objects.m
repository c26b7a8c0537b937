// with: --target=arm64-apple-macos -fobjc-arc -fblocks
@interface Node
@property(strong) Node *next;
+ (instancetype)make;
@end
@implementation Node
+ (instancetype)make { return 0; }
@end
void later(void (^)(void));
Node *chain(void) {
    __block Node *head = [Node make];
    @try { later(^{ head.next = [Node make]; }); } @finally { head = head.next; }
    return head;
}
