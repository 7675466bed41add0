package shop;

import javax.annotation.PostConstruct;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@SpringBootApplication
@RestController
public class Shop {
    private String state = "closed";

    @PostConstruct
    void open() {
        state = "open";
    }

    @RequestMapping({"/public/door", "/admin/till", "/orders", "/unlisted", "/reports"})
    String state() {
        return state;
    }

    @GetMapping("/public/sign")
    Sign sign() {
        return new Sign();
    }

    public static class Sign {
        public String text = "sale";
        public int percent = 5;
    }
}
