from collections.abc import Callable

from django.contrib import admin, auth
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.html import format_html
from office.models import Customer, Expiry, Line, Order

View = Callable[[HttpRequest], HttpResponse]


@admin.register(Customer)
class CustomerAdmin(admin.ModelAdmin):
    list_display = ("name", "email", "city")
    list_filter = ("country", "newsletter")
    list_per_page = 3
    ordering = ("name",)
    search_fields = ("name", "email")
    readonly_fields = ("id",)
    fieldsets = (
        (None, {"fields": ("id", "name", "email", "phone", "city", "country", "joined")}),
        ("Account", {"fields": ("market", "newsletter", "credit_limit", "needs_approval")}),
        ("Papers", {"fields": ("contract",)}),
        ("Company", {"fields": ("vat_number",), "classes": ("collapse",)}),
    )


class LineInline(admin.TabularInline):
    model = Line
    extra = 0


@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    actions = ("ship",)
    autocomplete_fields = ("customer",)
    inlines = (LineInline,)
    list_display = ("reference", "customer", "status", "invoice")
    list_filter = ("status",)
    list_per_page = 16
    ordering = ("reference",)
    search_fields = ("reference",)

    @admin.action(description="Mark as shipped")
    def ship(self, request: HttpRequest, orders: QuerySet[Order]) -> None:
        self.message_user(request, f"{orders.update(status='shipped')} shipped.")

    def invoice(self, order: Order) -> str:
        return str(format_html('<a href="/invoice/{}">Download</a>', order.reference))


def invoice(request: HttpRequest, reference: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{reference}.txt"'}
    return HttpResponse(f"Invoice {reference}", content_type="text/plain", headers=headers)


def expiring(respond: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if (email := request.POST.get("email")) and Expiry.objects.filter(email=email).delete()[0]:
            auth.logout(request)
        return respond(request)

    return middleware


urlpatterns = [
    path("admin/", admin.site.urls),
    path("invoice/<reference>", admin.site.admin_view(invoice)),
]
