package check

import "strings"

// labels gives the Chinese names of the fields that people fill in.
var labels = map[string]string{
	"address": "地址", "addressBookId": "收货地址", "answer": "答案", "begin": "开始日期",
	"beginTime": "开始时间", "cancelReason": "取消原因", "categoryId": "分类", "close": "打烊时间",
	"consignee": "收货人", "copies": "份数", "dailyStock": "每日库存", "days": "营业日",
	"deliveryFee": "配送费", "description": "描述", "detail": "详细地址", "dishFlavor": "口味",
	"dishId": "菜品", "end": "结束日期", "endTime": "结束时间", "file": "文件", "flavors": "口味",
	"idNumber": "身份证号", "image": "图片", "max": "最多可选", "min": "至少选择",
	"minimumOrder": "起送价", "name": "名称", "newPassword": "新密码", "notice": "公告",
	"oldPassword": "原密码", "open": "开门时间", "optionGroups": "规格", "options": "选项",
	"packingFee": "打包费", "page": "页码", "pageSize": "每页条数", "password": "密码",
	"phone": "电话", "price": "价格", "reason": "原因", "rejectionReason": "拒单原因",
	"remark": "备注", "role": "角色", "setmealDishes": "套餐菜品", "sex": "性别", "slot": "预约时间",
	"sort": "排序", "status": "状态", "stock": "库存", "timeZone": "时区", "type": "类型",
	"columns": "纸宽", "key": "密钥", "serial": "编号", "user": "账号", "username": "账号",
}

// label names a field for a Chinese reader, keeping its wire name for developers.
func label(path string) string {
	if chinese, ok := labels[path[strings.LastIndexByte(path, '.')+1:]]; ok {
		return chinese + "（" + path + "）"
	}
	return path + " "
}
